// The build runs this module and bundles what it exports, so the installed package does not need the C files.
import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type CompilationTarget, compileTarget } from "./c-compiler.ts";

export interface NativeTarget extends CompilationTarget {
  /** A hash of the sources and flags. */
  version: string;
  /** The output in base64, by architecture. It has the building system's, if that is Linux with a C compiler. */
  builds: Record<string, string>;
}

async function buildTarget(names: string[], flags: string[]): Promise<NativeTarget> {
  const readSource = (name: string): string => readFileSync(join(import.meta.dirname, "native", name), "utf8");
  const target = { sources: Object.fromEntries(names.map((name) => [name, readSource(name)])), flags };
  const output = process.platform === "linux" && (await compileTarget(target).catch(() => undefined));
  const builds = output ? { [process.arch]: output.toString("base64") } : {};
  return { ...target, version: hash("sha256", JSON.stringify(target)).slice(0, 16), builds };
}

export const [ADAPTER, PRELOAD_LIBRARY]: [NativeTarget, NativeTarget] = await Promise.all([
  buildTarget(
    [
      "adapter.h",
      "loader.c",
      "traps.c",
      "requests.c",
      "caller.c",
      "fifo.c",
      "real-paths.c",
      "public-files.c",
      "system.c",
    ],
    ["-static", "-nostdlib", "-ffreestanding", "-fno-pie", "-no-pie", "-fno-stack-protector", "-fno-strict-aliasing"],
  ),
  buildTarget(["preload.c"], ["-shared", "-fPIC"]),
]);
