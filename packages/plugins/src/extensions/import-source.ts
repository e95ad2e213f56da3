import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { createJiti } from "jiti/static";
import * as api from "./api.ts";

/** Returns the default export of a TypeScript or JavaScript file in any directory. */
export async function importSource(file: string, cache: string): Promise<unknown> {
  const virtualModules = {
    "pilcrow/extension": api,
    // All of zod in the bundle would be loaded at every start, so extensions get the installed copy.
    get zod(): unknown {
      return createRequire(import.meta.url)("zod");
    },
  };
  mkdirSync(cache, { recursive: true, mode: 0o700 });
  const jiti = createJiti(file, { virtualModules, fsCache: cache, moduleCache: false, tryNative: false });
  const module = await jiti.import<{ default?: unknown }>(file);
  return Object.hasOwn(module, "default") ? module.default : undefined;
}
