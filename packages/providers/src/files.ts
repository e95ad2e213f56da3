import { readFileSync } from "node:fs";
import { getErrorMessage, UsageError } from "@pilcrow/core";

export function readIfPresent(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new UsageError(`${file}: cannot be read (${getErrorMessage(error)})`);
  }
}
