import { statSync } from "node:fs";
import { delimiter, join } from "node:path";

export const IS_CI = process.env.CI === "true";

/** Returns the path of `program` in PATH, or undefined if it is not installed. */
function findProgram(program: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((directory) => join(directory, program))
    .find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

/** The condition for `test.runIf`. Always true with CI=true, so that a missing program fails the test there. */
export const shouldRunWith = (...programs: string[]) => IS_CI || programs.every(findProgram);
