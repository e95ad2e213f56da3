// Installs the programs of native/ where confined commands cannot write. A bundled build is used if it suits this system,
// and otherwise the source is compiled.
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { promisify } from "node:util";
import { compileTarget } from "./c-compiler.ts";
import { ADAPTER, type NativeTarget, PRELOAD_LIBRARY } from "./native.inline.ts";

const SHELL_PATH = "/bin/sh";

/** Resolves to true if this system can use the file at `path`. */
type CheckFile = (path: string) => Promise<boolean>;

/** The installations that are running or have failed, by path, so that neither kind is repeated. */
const installations = new Map<string, Promise<void>>();

async function writeIfUsable(path: string, bytes: Buffer, isUsable?: CheckFile): Promise<void> {
  const temporaryPath = `${path}.${randomUUID()}`;
  try {
    writeFileSync(temporaryPath, bytes, { mode: 0o700, flush: true });
    if (!isUsable || (await isUsable(temporaryPath))) renameSync(temporaryPath, path);
  } finally {
    rmSync(temporaryPath, { force: true });
  }
}

async function installTarget(target: NativeTarget, path: string, isUsable?: CheckFile): Promise<void> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const build = target.builds[process.arch];
  if (build) await writeIfUsable(path, Buffer.from(build, "base64"), isUsable);
  if (!existsSync(path)) {
    const output = await compileTarget(target, dirname(path)).catch((cause) => {
      throw new Error(`a working C compiler (cc) is needed to build ${path}`, { cause });
    });
    await writeIfUsable(path, output, isUsable);
  }
  if (!existsSync(path)) throw new Error(`this system cannot load ${path}`);
}

async function ensureTarget(
  target: NativeTarget,
  pilcrowHome: string,
  name: string,
  isUsable?: CheckFile,
): Promise<string> {
  const path = resolve(pilcrowHome, "lib", `${name}-${process.arch}-${target.version}`);
  if (!existsSync(path)) await installations.getOrInsertComputed(path, () => installTarget(target, path, isUsable));
  installations.delete(path);
  return path;
}

/** Resolves to the path of the adapter that runs Landstrip on Linux. It needs no C library, so one build suits all. */
export function ensureAdapter(pilcrowHome: string): Promise<string> {
  return ensureTarget(ADAPTER, pilcrowHome, "landstrip-adapter");
}

async function isLibraryLoadable(path: string): Promise<boolean> {
  const env = { LD_PRELOAD: path, LD_BIND_NOW: "1" };
  const result = await promisify(execFile)(SHELL_PATH, ["-c", ":"], { env }).catch(() => undefined);
  // For most failures the loader only prints a warning.
  return result?.stderr === "";
}

/** Resolves to the path of the library of preload.c, or to undefined if this system cannot load or compile it. */
export function ensurePreloadLibrary(pilcrowHome: string): Promise<string | undefined> {
  // The shell's size distinguishes systems that share a home directory.
  const name = `preload-${statSync(SHELL_PATH).size}`;
  return ensureTarget(PRELOAD_LIBRARY, pilcrowHome, name, isLibraryLoadable).catch(() => undefined);
}

/** Returns the variables to add to `env` to preload the library, or none where it is not needed or not available. */
export async function preparePreloadEnv(pilcrowHome: string, env: NodeJS.ProcessEnv): Promise<Record<string, string>> {
  const libraryPath = process.platform === "linux" && (await ensurePreloadLibrary(pilcrowHome));
  if (!libraryPath) return {};
  return {
    LD_PRELOAD: [env.LD_PRELOAD || [], libraryPath].flat().join(":"),
    // AddressSanitizer otherwise refuses to start after a preloaded library.
    ASAN_OPTIONS: ["verify_asan_link_order=0", env.ASAN_OPTIONS || []].flat().join(":"),
  };
}
