// Caches V8's bytecode for the bundle's chunks. Node's compile cache is written before a module runs, so it lacks the
// lazily compiled functions, which are a fifth of the start-up time. This one is written after they have run.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { constants, Script } from "node:vm";

/** After this time without an update, a file is assumed to belong to another version of Pilcrow or Node. */
const MAX_FILE_AGE_MS = 14 * 86_400_000;

// Node prints a warning for the first `import()` in a script. The other warnings still reach its listener.
for (const listener of process.listeners("warning")) {
  process.off("warning", listener);
  process.on("warning", (warning) => warning.message.includes("USE_MAIN_CONTEXT_DEFAULT_LOADER") || listener(warning));
}

export class CodeCache {
  readonly #directory: string;
  readonly #variant: string;
  readonly #scripts = new Map<string, Script>();
  #hasMiss = false;

  /** `directory` must not be writable by commands. `variant` names the V8 flags, which cached code depends on. */
  constructor(directory: string, variant: string) {
    this.#directory = directory;
    this.#variant = variant;
  }

  /** The name of `file` must contain a hash of `source`, because V8 compares only its length. */
  compileScript(file: string, source: string): Script {
    const cacheFile = join(this.#directory, `${basename(file)}-${process.version}-${process.arch}-${this.#variant}`);
    let cachedData: Buffer | undefined;
    try {
      cachedData = readFileSync(cacheFile);
    } catch {
      // An unreadable file is a miss.
    }
    const importModuleDynamically = constants.USE_MAIN_CONTEXT_DEFAULT_LOADER;
    const script = new Script(source, { filename: file, cachedData, importModuleDynamically });
    this.#hasMiss ||= script.cachedDataRejected !== false;
    this.#scripts.set(cacheFile, script);
    return script;
  }

  /** After any miss it rewrites every chunk, since a new kind of run also compiles more of the chunks that were cached. */
  save(): void {
    if (!this.#hasMiss) return;
    this.#hasMiss = false;
    try {
      mkdirSync(this.#directory, { recursive: true, mode: 0o700 });
      for (const [cacheFile, script] of this.#scripts) {
        writeFileSync(`${cacheFile}.${process.pid}`, script.createCachedData());
        renameSync(`${cacheFile}.${process.pid}`, cacheFile);
      }
      for (const file of readdirSync(this.#directory).map((name) => join(this.#directory, name))) {
        if (Date.now() - statSync(file).mtimeMs > MAX_FILE_AGE_MS) rmSync(file);
      }
    } catch {
      // On a read-only or full disk, the next start is only slower.
    }
  }
}
