// Bundles the CLI and the SDK into dist/. Dynamically imported modules become chunks that are not loaded at start-up.
import { rmSync } from "node:fs";
import { isBuiltin } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "rolldown";
import { replacePlugin } from "rolldown/plugins";
import { minifySync } from "rolldown/utils";
import providersManifest from "../packages/providers/package.json" with { type: "json" };
import { writeDeclarations } from "./declarations.ts";

const SDK = "sdk/src/public/sdk.ts";
const UNDICI = "providers/src/undici-subset.ts";
const EXTENSION_API = "plugins/src/extensions/api.ts";

/** Evaluates *.inline.ts modules at build time, and bundles their exports as constants. */
const inlinePlugin: Plugin = {
  name: "inline",
  load: {
    filter: { id: /\.inline\.ts$/ },
    handler: async (path) => ({ code: JSON.stringify(await import(pathToFileURL(path).href)), moduleType: "json" }),
  },
};

/** Importing a Node built-in as a namespace evaluates all its lazy exports. Here each is read only if the bundle uses it. */
const lazyBuiltinsPlugin: Plugin = {
  name: "lazy-builtins",
  resolveId: (name, _importer, { kind }) =>
    isBuiltin(name) && kind === "import-statement"
      ? { id: `\0builtin:${name.replace(/^node:/, "")}`, moduleSideEffects: false }
      : null,
  load: {
    filter: { id: /^\0builtin:/ },
    handler(id) {
      const name = id.replace("\0builtin:", "node:");
      const getModule = `process.getBuiltinModule("${name}")`;
      const keys = Object.keys(process.getBuiltinModule(name) ?? {}).filter((key) => key !== "default");
      const lines = keys.map(
        (key, index) =>
          `const e${index} = /* @__PURE__ */ (() => ${getModule}.${key})(); export { e${index} as ${key} };`,
      );
      return [`export default /* @__PURE__ */ ${getModule};`, ...lines].join("\n");
    },
  },
};

/** With DEV set, Ink awaits React's developer tools at the top level. CommonJS needs that branch eliminated before bundling. */
const deadCodePlugin: Plugin = {
  name: "dead-code",
  transform: {
    filter: { id: /\/node_modules\/ink\//, code: "=== 'true'" },
    handler: (code, id) => minifySync(id, code, { module: true, mangle: false }).code,
  },
};

rmSync("dist", { recursive: true, force: true });
const { output } = await build({
  input: {
    cli: "apps/cli/src/main.ts",
    undici: `packages/${UNDICI}`,
    sdk: `packages/${SDK}`,
    extension: `packages/${EXTENSION_API}`,
  },
  platform: "node",
  external: ["better-sqlite3", "tiktoken", "@vscode/ripgrep", "sharp", "clipboardy"],
  resolve: { mainFields: ["module", "main"], alias: { "yoga-layout$": resolve("apps/cli/src/tui/yoga.ts") } },
  transform: { target: "node26", define: { "process.env.NODE_ENV": '"production"' } },
  // This optimisation gives up on the AWS SDK's chunks, with a warning.
  experimental: { chunkOptimization: { avoidRedundantChunkLoads: false } },
  plugins: [
    inlinePlugin,
    replacePlugin({ "process.env['DEV']": '"false"' }, { delimiters: ["", ""] }),
    deadCodePlugin,
    lazyBuiltinsPlugin,
  ],
  output: {
    dir: "dist",
    // Only a script's bytecode can be cached after it has run.
    format: "cjs",
    strict: true,
    entryFileNames: ({ name }) => (name === "sdk" || name === "extension" ? "[name].cjs" : "[name]-[hash].cjs"),
    chunkFileNames: "chunks/[name]-[hash].cjs",
    minify: { mangle: false },
    // V8 stores a source with any character above U+00FF in two bytes per character.
    charset: "ascii",
    // Each file that Node loads costs about half a millisecond, so the modules that every run needs share a chunk.
    codeSplitting: {
      groups: [
        { name: "http", test: /\/undici\//, tags: ["$initial"] },
        // The SDK's entry stays apart, so that an older Node can parse it and report its version.
        { name: "start", tags: ["$initial"], test: (id) => !id.endsWith(SDK) && !id.endsWith(UNDICI) },
        { name: "wire", test: /pi-ai\/dist\/(utils|api)\//, minShareCount: 3 },
      ],
    },
  },
});
const quoteFileName = (entryName: string): string =>
  JSON.stringify(output.find(({ name }) => name === entryName)?.fileName);
await build({
  input: "apps/cli/src/loader/start.ts",
  platform: "node",
  transform: {
    target: "node26",
    define: {
      MAIN_CHUNK: quoteFileName("cli"),
      UNDICI_CHUNK: quoteFileName("undici"),
      UNDICI_MAJOR_VERSION: JSON.stringify(providersManifest.dependencies.undici.split(".")[0]),
    },
  },
  output: { file: "dist/loader.cjs", format: "cjs", strict: true },
});
writeDeclarations([SDK, EXTENSION_API]);
