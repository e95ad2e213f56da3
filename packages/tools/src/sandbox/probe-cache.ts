// Remembers that a sandbox has started, so that the next run does not wait for a test before its first request.
import { mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { hostname, release } from "node:os";
import { dirname, join } from "node:path";
import { writeFileAtomically } from "../files/atomic-write.ts";
import { findExecutable, probeSandbox } from "./landstrip.ts";

const getCachePath = (pilcrowHome: string): string => join(pilcrowHome, "lib", "sandbox-probe");

/** Returns what the result of a probe depends on: the executable, the running kernel, and any enclosing sandbox. */
function computeProbeKey(): string {
  const executable = findExecutable();
  const parts = [executable, statSync(executable).ctimeMs, hostname(), release()];
  if (process.platform === "linux") {
    parts.push(readFileSync("/proc/sys/kernel/random/boot_id", "utf8"));
    parts.push(...(readFileSync("/proc/self/status", "utf8").match(/^(Seccomp|NoNewPrivs).*/gm) ?? []));
  }
  return JSON.stringify(parts);
}

export function clearProbeCache(pilcrowHome: string): void {
  rmSync(getCachePath(pilcrowHome), { force: true });
}

/** Like `probeSandbox`, but reuses an earlier success. */
export async function probeSandboxWithCache(pilcrowHome: string): Promise<string | undefined> {
  const path = getCachePath(pilcrowHome);
  try {
    if (readFileSync(path, "utf8") === computeProbeKey()) return undefined;
  } catch {
    // The probe reports a missing executable.
  }
  const failureReason = await probeSandbox(pilcrowHome);
  if (failureReason) return failureReason;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileAtomically(path, computeProbeKey());
  } catch {
    // With a read-only home directory or a full disk, each run probes.
  }
  return undefined;
}
