// Downloads a package with the user's npm or git. It runs none of the package's scripts, and installs no dependencies.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempDisposableSync, readdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { oneLine, PilcrowError } from "@pilcrow/core";
import type { PackageSource } from "./source.ts";

const MAX_ERROR_BYTES = 600;

/** Replaces `source.directory`. If the download fails, an earlier installation is unchanged. */
export async function downloadPackage(source: PackageSource, env: NodeJS.ProcessEnv): Promise<void> {
  if (source.type === "path") return;
  const parentDirectory = path.dirname(source.directory);
  mkdirSync(parentDirectory, { recursive: true, mode: 0o700 });
  using staging = mkdtempDisposableSync(path.join(parentDirectory, ".download-"));
  const contentDirectory = path.join(staging.path, "content");

  async function runProgram(program: string, ...args: string[]): Promise<void> {
    await promisify(execFile)(program, args, { cwd: staging.path, env }).catch((error) => {
      const cause =
        error.code === "ENOENT" ? "it is not installed" : oneLine(error.stderr || error.message, MAX_ERROR_BYTES);
      throw new PilcrowError(`Cannot download ${source.identity} with ${program}: ${cause}`);
    });
  }

  if (source.type === "npm") {
    await runProgram("npm", "pack", "--ignore-scripts", "--loglevel=error", "--", source.specifier);
    const [tarball = ""] = readdirSync(staging.path);
    mkdirSync(contentDirectory);
    await runProgram("tar", "-xzf", `./${tarball}`, "-C", contentDirectory, "--strip-components=1");
  } else {
    await runProgram(
      "git",
      "clone",
      "--quiet",
      ...(source.ref ? [] : ["--depth=1"]),
      "--",
      source.url,
      contentDirectory,
    );
    if (source.ref) await runProgram("git", "-C", contentDirectory, "checkout", "--quiet", source.ref, "--");
  }
  rmSync(source.directory, { recursive: true, force: true });
  renameSync(contentDirectory, source.directory);
}
