// Node's Fetch API is a second copy of undici, without cached bytecode. The bundled one replaces it on first use.

/** The major version of the bundled undici, which the build defines. */
declare const UNDICI_MAJOR_VERSION: string;

const PRELOAD_FLAG = /(^|\s)"?(-r|--require|--import)\b/;

/** `loadUndici` must return the same exports on each call. */
export function installFetchApi(loadUndici: () => Record<string, unknown>): void {
  // A preloaded module may have wrapped `fetch`. Another major version may not share the dispatcher that has Node's proxy.
  const hasPreload = PRELOAD_FLAG.test([...process.execArgv, process.env.NODE_OPTIONS].join(" "));
  if (hasPreload || !process.versions.undici?.startsWith(`${UNDICI_MAJOR_VERSION}.`)) return;
  for (const name of ["fetch", "FormData", "Headers", "Request", "Response"]) {
    const setValue = (value: unknown): unknown =>
      Reflect.defineProperty(globalThis, name, { value, writable: true }) && value;
    // Redefining Node's lazy property would evaluate it.
    Reflect.deleteProperty(globalThis, name);
    Object.defineProperty(globalThis, name, {
      get: () => setValue(loadUndici()[name]),
      set: setValue,
      configurable: true,
    });
  }
}
