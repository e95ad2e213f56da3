// Locates and starts Landstrip, which confines a process with Landlock and seccomp on Linux and with Seatbelt on macOS.
import { type ChildProcess, spawn } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { getErrorMessage } from "@pilcrow/core";

const PROBE_TIMEOUT_MS = 20_000;

export interface LandstripPolicy {
  filesystem: { allowWrite: string[]; denyWrite?: string[]; allowRead?: string[]; denyRead?: string[] };
  network?: { allowLocalBinding: boolean; allowUnixSockets: string[]; httpProxyPort: number };
}

export function findExecutable(): string {
  const packageName = `@landstrip/landstrip-${process.platform}-${process.arch}`;
  try {
    return join(dirname(createRequire(import.meta.url).resolve(`${packageName}/package.json`)), "bin/landstrip");
  } catch {
    throw new Error(`the package ${packageName} is not installed`);
  }
}

/** The program and the arguments that start Landstrip. */
type LandstripCommand = [string, ...string[]];

/**
 * On Linux, Landstrip alone would move the target of a renamed symbolic link, so it never runs without the adapter. That
 * opens the files in `publicDirectories` for reading without consulting the policy.
 */
export async function prepareLandstripCommand(
  pilcrowHome: string,
  publicDirectories: string[] = [],
): Promise<LandstripCommand> {
  const executable = findExecutable();
  if (process.platform !== "linux") return [executable];
  return [await (await import("./native-files.ts")).ensureAdapter(pilcrowHome), ...publicDirectories, "--", executable];
}

/** Runs `landstrip run` with `args` under `policy`. `stdio` describes the descriptors from 1 on. */
export function spawnLandstrip(
  [program, ...programArgs]: LandstripCommand,
  policy: LandstripPolicy,
  args: string[],
  env: NodeJS.ProcessEnv,
  stdio: ("pipe" | "ignore")[],
): ChildProcess {
  // The policy is passed on stdin, because a confined process could modify a temporary file.
  const child = spawn(program, [...programArgs, "run", "--policy", "-", "--policy-format", "json", ...args], {
    cwd: "/",
    env,
    detached: true,
    stdio: ["pipe", ...stdio],
  });
  child.stdin?.on("error", () => {}).end(JSON.stringify(policy));
  return child;
}

/** Starts an empty command in a sandbox. Resolves to the reason why that fails, or to undefined. */
export async function probeSandbox(pilcrowHome: string): Promise<string | undefined> {
  try {
    const policy = { filesystem: { allowWrite: ["/dev/null"] } };
    const command = await prepareLandstripCommand(pilcrowHome);
    const child = spawnLandstrip(command, policy, ["--", "/bin/sh", "-c", ":"], {}, ["ignore", "pipe"]);
    const timer = setTimeout(() => child.kill("SIGKILL"), PROBE_TIMEOUT_MS);
    let stderr = "";
    child.stderr?.on("data", (bytes) => {
      stderr += bytes;
    });
    const status = await new Promise((resolve, reject) => {
      child.on("error", reject).on("close", (code, signal) => resolve(code ?? signal));
    }).finally(() => clearTimeout(timer));
    return status === 0 ? undefined : (/"message":"(.*?)"[,}]/.exec(stderr)?.[1] ?? `landstrip exited with ${status}`);
  } catch (error) {
    return getErrorMessage(error);
  }
}
