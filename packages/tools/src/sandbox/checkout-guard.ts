// Git exits with 0 when it cannot replace a tracked file, and the next `git commit -a` commits the stale content. So git
// may replace every file of its working tree, and the protected ones are verified when the command ends.
import { spawnSync } from "node:child_process";
import { lstatSync, readFileSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { basename, dirname, relative, sep } from "node:path";
import { writeFileAtomically } from "../files/atomic-write.ts";
import { isWithin, resolveRealPath, statIfExists } from "../paths.ts";
import type { AccessPolicy } from "../permissions/access-policy.ts";
import { isInWritableRoot, isWithinAny, PROJECT_CONFIG_NAMES, type WriteScope } from "../permissions/write-scope.ts";
import { quoteShellWord } from "../shell/quote.ts";
import type { FileQuery } from "./queries.ts";
import { type FileVersion, openTrustedVersions } from "./trusted-versions.ts";

/** The calls with which git replaces a file. Each has only one path. */
const CHECKOUT_SYSCALL_PATTERN = /^(unlink|rmdir|mkdir|symlink|open)(at)?$/;
const GIT_TIMEOUT_MS = 10_000;

/** For each running command, the versions that its protected paths had before git replaced them. */
const unverifiedChanges = new Set<Map<string, FileVersion | undefined>>();

export interface CheckoutReview {
  /** Asks the user to accept the changes that `summary` shows. */
  approve(summary: string): Promise<boolean>;
  /** Runs `command` in the sandbox. */
  runCommand(command: string): Promise<unknown>;
}

export interface CheckoutGuard {
  /** Returns true if `query` is a step of a checkout, and then records a protected path for `verifyChanges`. */
  allowWrite(query: FileQuery): boolean;
  /** Restores each recorded path whose new version is neither trusted nor approved. Resolves to those paths. */
  verifyChanges(review: CheckoutReview): Promise<string[]>;
  close(): void;
}

/** Returns undefined if `path` is missing, is a directory, or lies behind a symbolic link. */
function readVersion(path: string): FileVersion | undefined {
  const stats = resolveRealPath(dirname(path)) === dirname(path) ? statIfExists(path, lstatSync) : undefined;
  if (stats?.isSymbolicLink()) return { mode: stats.mode, bytes: readlinkSync(path, "buffer"), isLink: true };
  return stats?.isFile() ? { mode: stats.mode, bytes: readFileSync(path), isLink: false } : undefined;
}

/** Gives `path` a new inode, so that a descriptor which a command still holds cannot change it. */
function writeVersion(path: string, version: FileVersion | undefined): void {
  if (version && !version.isLink) {
    writeFileAtomically(path, version.bytes, { mode: version.mode & 0o777 });
    return;
  }
  rmSync(path, { force: true });
  if (version) symlinkSync(version.bytes, path);
}

async function formatChange(name: string, before: FileVersion | undefined, after: FileVersion): Promise<string> {
  if (after.isLink) return `${name} becomes a symbolic link to ${after.bytes}`;
  const { createUnifiedDiff } = await import("../files/diff.ts");
  return createUnifiedDiff(name, before?.bytes ?? Buffer.alloc(0), after.bytes) ?? `${name} changes (no diff to show)`;
}

export async function createCheckoutGuard(policy: AccessPolicy, scope: WriteScope): Promise<CheckoutGuard> {
  const { repository, protectedRoots } = scope;
  const root = repository?.root ?? policy.cwd;
  const trustedVersions = await openTrustedVersions(policy.pilcrowHome, repository, protectedRoots);
  // The working tree can extend beyond the workspace. One that contains a home directory is not made writable.
  const containsHome = scope.readOnlyRoots.some((directory) => isWithin(root, directory));
  const checkoutScope = containsHome ? scope : { ...scope, writableRoots: [...scope.writableRoots, root] };
  const previousVersions = new Map<string, FileVersion | undefined>();
  /** The restored paths, which are marked assume-unchanged until `close`, so that no commit reverts them. */
  const restoredPaths = new Set<string>();

  function allowWrite({ operation, path, syscall, process: { exe } }: FileQuery): boolean {
    const isGit = exe && basename(exe) === "git" && !isInWritableRoot(scope, exe);
    if (operation !== "write" || !isGit || !CHECKOUT_SYSCALL_PATTERN.test(syscall)) return false;
    const names = relative(root, path).toLowerCase().split(sep);
    if (names.includes(".git") || (repository && isWithin(repository.gitDirectory, path))) return false;
    if (policy.isSecret(path) || !isInWritableRoot(checkoutScope, path)) return false;
    if (syscall.startsWith("open") && statIfExists(path, lstatSync)) return false;
    const isProtected = isWithinAny(protectedRoots, path) || names.some((name) => PROJECT_CONFIG_NAMES.includes(name));
    if (!isProtected || previousVersions.has(path)) return true;
    const concurrentChanges = unverifiedChanges.values().find((changes) => changes.has(path));
    const version = concurrentChanges ? concurrentChanges.get(path) : readVersion(path);
    if (version) trustedVersions.add(path, version);
    previousVersions.set(path, version);
    unverifiedChanges.add(previousVersions);
    process.off("exit", close).on("exit", close);
    return true;
  }

  function restoreUntrustedVersions(): { path: string; before?: FileVersion; after: FileVersion }[] {
    const changes = [...previousVersions].flatMap(([path, before]) => {
      const after = readVersion(path);
      if (!after) return [];
      const isTrusted = trustedVersions.has(path, after);
      writeVersion(path, isTrusted ? after : before);
      return isTrusted ? [] : [{ path, before, after }];
    });
    previousVersions.clear();
    unverifiedChanges.delete(previousVersions);
    return changes;
  }

  async function verifyChanges({ approve, runCommand }: CheckoutReview): Promise<string[]> {
    if (previousVersions.size === 0) return [];
    // The sandbox performs calls in order, so every allowed write precedes this one.
    await runCommand(": </dev/null");
    const changes = restoreUntrustedVersions();
    const diffs = changes.map(({ path, before, after }) => formatChange(relative(policy.cwd, path), before, after));
    const isApproved = changes.length > 0 && (await approve((await Promise.all(diffs)).join("\n")));
    for (const { path, after } of isApproved ? changes : []) {
      trustedVersions.add(path, after);
      if (resolveRealPath(dirname(path)) === dirname(path)) writeVersion(path, after);
    }
    const rejectedPaths = isApproved ? [] : changes.map(({ path }) => path);
    for (const path of rejectedPaths) restoredPaths.add(path);
    const optionLists = [["-q", "--refresh"], ...rejectedPaths.map((path) => ["--assume-unchanged", "--", path])];
    const commands = optionLists.map((options) => ["git", "-C", root, "update-index", ...options].map(quoteShellWord));
    await runCommand(commands.map((words) => words.join(" ")).join("\n"));
    return rejectedPaths;
  }

  function close(): void {
    process.off("exit", close);
    restoreUntrustedVersions();
    const args = ["-C", root, "-c", "core.hooksPath=/dev/null", "update-index", "--no-assume-unchanged", "--"];
    for (const path of restoredPaths) spawnSync("git", [...args, path], { cwd: "/", timeout: GIT_TIMEOUT_MS });
    restoredPaths.clear();
  }

  return { allowWrite, verifyChanges, close };
}
