import { execFile } from "node:child_process";
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

/** The compiler runs unconfined, and the user's PATH can include directories of the workspace. */
const SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin";
const TIMEOUT_MS = 30_000;
/** GCC before 14 and Clang before 18 know C23 only by the second name. */
const STANDARD_FLAGS = ["-std=gnu23", "-std=gnu2x"] as const;

export interface CompilationTarget {
  /** The contents of the `.c` and `.h` files, by name. */
  sources: Record<string, string>;
  flags: string[];
}

/** Compiles and links in a new subdirectory of `directory`. Rejects if `cc` is missing or fails. */
export async function compileTarget({ sources, flags }: CompilationTarget, directory = tmpdir()): Promise<Buffer> {
  using buildDirectory = mkdtempDisposableSync(join(directory, "pilcrow-cc-"));
  const cwd = buildDirectory.path;
  for (const [name, text] of Object.entries(sources)) writeFileSync(join(cwd, name), text);
  const args = [...flags, "-O1", "-s", "-o", "output", ...Object.keys(sources).filter((name) => name.endsWith(".c"))];
  const options = { cwd, env: { PATH: SYSTEM_PATH, TMPDIR: cwd }, timeout: TIMEOUT_MS };
  const runCompiler = (standardFlag: string) => promisify(execFile)("cc", [standardFlag, ...args], options);
  await runCompiler(STANDARD_FLAGS[0]).catch(() => runCompiler(STANDARD_FLAGS[1]));
  return readFileSync(join(cwd, "output"));
}
