// Writes the .d.ts files of the package's exports to dist/types. They import only each other, and zod.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

const CORE = "core/src/index.ts";
const TEMP_DIRECTORY = path.resolve("dist/declarations");
const SPECIFIER = /(?<=from "|import\(")[^"]+/g;

/** `entries` are paths under packages/. */
export function writeDeclarations(entries: string[]): void {
  const flags = `--ignoreConfig --declaration --emitDeclarationOnly --noCheck --strict --allowImportingTsExtensions
    --module nodenext --target esnext --types node --rootDir packages --outDir`.split(/\s+/);
  const sources = [...entries, CORE].map((entry) => path.join("packages", entry));
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags, TEMP_DIRECTORY, ...sources], {
    stdio: "inherit",
  });
  for (const entry of entries) copyDeclarations(entry);
  rmSync(TEMP_DIRECTORY, { recursive: true });
}

/** Copies the declarations of `source` and of all that they import, with workspace imports made relative. */
function copyDeclarations(source: string): void {
  const name = source.replace(/\.ts$/, ".d.ts");
  const target = path.join("dist/types", name);
  if (existsSync(target)) return;
  const directory = path.dirname(source);
  const imported: string[] = [];
  const text = readFileSync(path.join(TEMP_DIRECTORY, name), "utf8").replace(SPECIFIER, (specifier) => {
    if (specifier === "zod") return specifier;
    const isCore = specifier === "@pilcrow/core";
    if (!isCore && !specifier.startsWith("."))
      throw new Error(`The public types reach ${specifier}, through ${source}.`);
    const file = isCore ? CORE : path.join(directory, specifier);
    imported.push(file);
    return `./${path.relative(directory, file).replace(/\.ts$/, ".js")}`;
  });
  mkdirSync(path.dirname(target), { recursive: true });
  writeFileSync(target, text);
  imported.forEach(copyDeclarations);
}
