// The CLI's entry point: loads the CommonJS bundle through a code cache, and configures V8.
import { subscribe } from "node:diagnostics_channel";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { BULK_JOB_CHANNEL } from "./channels.ts";
import { CodeCache } from "./code-cache.ts";
import { installFetchApi } from "./fetch-api.ts";

/** The file names of the bundle's entry chunks, which the build defines. */
declare const MAIN_CHUNK: string;
declare const UNDICI_CHUNK: string;

/** V8 flags that limit heap growth, which otherwise reaches hundreds of MB in a long run. */
const HEAP_FLAGS = "--semi-space-growth-factor=1 --heap-growing-percent=30 --no-large-page-pool";
/** Changing a V8 flag invalidates the cached code of Node's own modules, so it waits for the first request or this delay. */
const HEAP_FLAGS_DELAY_MS = 1000;
const REQUEST_SENT_CHANNEL = "undici:request:bodySent";

const { PILCROW_HOME: homeVariable = "" } = process.env;
// A relative path could name a directory of the project, whose files are not trusted.
const home = isAbsolute(homeVariable) ? homeVariable : join(homedir(), ".pilcrow");
const cacheDirectory = join(home, "cache", "code");
const modules = new Map<string, { exports: unknown }>();
let cache = new CodeCache(cacheDirectory, "initial");
let hasHeapFlags = false;

function loadChunk(file: string): unknown {
  const loadedModule = modules.get(file);
  if (loadedModule) return loadedModule.exports;
  const module = { exports: {} };
  modules.set(file, module);
  const directory = dirname(file);
  const requireModule = (id: string): unknown =>
    /^\.\.?\/.*\.cjs$/.test(id) ? loadChunk(join(directory, id)) : createRequire(file)(id);
  const source = `(function(exports,require,module,__filename,__dirname){${readFileSync(file, "utf8")}\n})`;
  cache.compileScript(file, source).runInThisContext()(module.exports, requireModule, module, file, directory);
  return module.exports;
}

function saveCache(): void {
  if (existsSync(home)) cache.save();
}

function applyHeapFlags(): void {
  if (hasHeapFlags) return;
  hasHeapFlags = true;
  saveCache();
  process.getBuiltinModule("node:v8").setFlagsFromString(HEAP_FLAGS);
  cache = new CodeCache(cacheDirectory, "heap-flags");
}

installFetchApi(() => loadChunk(join(import.meta.dirname, UNDICI_CHUNK)) as Record<string, unknown>);
process.on("exit", saveCache);
subscribe(REQUEST_SENT_CHANNEL, () => hasHeapFlags || setImmediate(applyHeapFlags));
const heapFlagsTimer = setTimeout(applyHeapFlags, HEAP_FLAGS_DELAY_MS).unref();
subscribe(BULK_JOB_CHANNEL, () => clearTimeout(heapFlagsTimer));
const { main } = loadChunk(join(import.meta.dirname, MAIN_CHUNK)) as typeof import("../main.ts");
void main(process.argv.slice(2));
