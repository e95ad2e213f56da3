// A launcher inside a sandbox. All its commands inherit the confinement, so they do not pay for a sandbox start.
import { existsSync, lstatSync, mkdirSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { getErrorMessage, PilcrowError } from "@pilcrow/core";
import { isWithin, listNames, resolveRealPath } from "../paths.ts";
import type { AccessPolicy } from "../permissions/access-policy.ts";
import { hasProtectedName, isWithinAny, type WriteScope } from "../permissions/write-scope.ts";
import { buildConfinedEnv } from "../shell/environment.ts";
import { getLauncherCommand, type Launcher, type LaunchOptions, startLauncher } from "../shell/launcher.ts";
import { quoteShellWord } from "../shell/quote.ts";
import { createCheckoutGuard } from "./checkout-guard.ts";
import { compileFilesystemPolicy } from "./compile-policy.ts";
import type { Denial } from "./denials.ts";
import { prepareLandstripCommand, spawnLandstrip } from "./landstrip.ts";
import { preparePreloadEnv } from "./native-files.ts";
import { clearProbeCache } from "./probe-cache.ts";
import { startFilteringProxy } from "./proxy.ts";
import { isFileAccessAllowed, querySchema } from "./queries.ts";

const INPUT_FD = 4;
const TRAP_FD = 5;
const HELPER_TIMEOUT_MS = 30_000;
const WILDCARD_ADDRESS_PATTERN = /^(0\.0\.0\.0|\[::\]):\d+$/;

/**
 * Returns the `TMPDIR` of confined commands, in which they may use Unix sockets. It is a private subdirectory if
 * `directory` may hold the sockets of an SSH agent or of tmux, through which a command could leave the sandbox.
 */
function prepareSocketDirectory(directory: string, env: NodeJS.ProcessEnv): string | undefined {
  const hasForeignSockets = [env.SSH_AUTH_SOCK, env.TMUX, env.VSCODE_GIT_IPC_HANDLE, "/tmp"].some(
    (path) => path?.startsWith("/") && isWithin(directory, resolveRealPath(path)),
  );
  if (!hasForeignSockets) return directory;
  const privateDirectory = join(directory, `pilcrow-${process.getuid?.()}`);
  mkdirSync(privateDirectory, { recursive: true, mode: 0o700 });
  const stats = lstatSync(privateDirectory);
  return stats.isDirectory() && stats.uid === process.getuid?.() ? privateDirectory : undefined;
}

export async function startConfinedLauncher(
  policy: AccessPolicy,
  scope: WriteScope,
  env: NodeJS.ProcessEnv,
): Promise<Launcher> {
  /** The latest command. It also answers for the processes that earlier commands started with `&`. */
  let currentLaunch: LaunchOptions | undefined;
  let isCheckoutAllowed = false;
  const [guard, preloadEnv, landstripCommand] = await Promise.all([
    scope.projectRoots.length > 0 ? createCheckoutGuard(policy, scope) : undefined,
    preparePreloadEnv(policy.pilcrowHome, env),
    prepareLandstripCommand(policy.pilcrowHome, policy.listPublicDirectories()).catch((error) => {
      clearProbeCache(policy.pilcrowHome);
      throw new PilcrowError(`Cannot start the sandbox: ${getErrorMessage(error)}.`);
    }),
  ]);
  const pendingChecks = new Set<Promise<unknown>>();

  async function checkHost(host: string): Promise<string | undefined> {
    const launch = currentLaunch;
    if (!launch?.checkHost) return "No command is running.";
    const check = launch.checkHost(host).then((reason) => {
      if (reason) launch.onDenial?.({ type: "connect", target: host, reason });
      pendingChecks.delete(check);
      return reason;
    });
    pendingChecks.add(check);
    return check;
  }

  async function answerQuery(query: ReturnType<typeof querySchema.parse>): Promise<boolean> {
    let denial: Denial | undefined;
    if ("target" in query) {
      if (query.operation === "connect") return !(await checkHost(query.target.replace(/:\d+$/, "")));
      // Most development servers listen on all interfaces by default.
      if (WILDCARD_ADDRESS_PATTERN.test(query.target)) return true;
      denial = { type: "bind", target: query.target };
    } else {
      if (isFileAccessAllowed(query, policy, scope)) return true;
      if (isCheckoutAllowed && guard?.allowWrite(query)) return true;
      const { operation, path: target } = query;
      const isProtected =
        hasProtectedName(target) || isWithinAny([...scope.protectedRoots, ...scope.protectedLinks], target);
      // `git clone` copies a file that it cannot link, and Python runs without its bytecode cache. The adapter also
      // presents a rename as `linkat`.
      const isOptional = query.syscall.startsWith("link") || target.split("/").includes("__pycache__");
      // `git stash` calls rmdir on the non-empty `.git`, which would also fail outside the sandbox.
      if (query.syscall === "rmdir" && listNames(target).length > 0) return false;
      if (operation === "read") denial = existsSync(target) ? { type: "read", target } : undefined;
      else if (!/^\/(proc|dev\/(fd|std))/.test(target)) denial = { type: "write", target, isProtected, isOptional };
    }
    if (denial) currentLaunch?.onDenial?.(denial);
    return false;
  }

  const [tempDirectory] = policy.tempDirectories;
  const socketDirectory = prepareSocketDirectory(tempDirectory, env);
  const proxy = await startFilteringProxy(checkHost);
  const allowUnixSockets = [socketDirectory ?? [], scope.projectRoots.includes(policy.cwd) ? policy.cwd : []].flat();
  const [shell, ...shellArgs] = getLauncherCommand();
  // Set inside the sandbox, so that nothing outside it loads the library.
  const assignments = Object.entries(preloadEnv).map(([name, value]) => `${name}=${quoteShellWord(value)} `);
  const child = spawnLandstrip(
    landstripCommand,
    {
      filesystem: compileFilesystemPolicy(scope, policy.secretPaths),
      network: { allowLocalBinding: true, allowUnixSockets, httpProxyPort: proxy.port },
    },
    [
      ...["--trap", `${TRAP_FD}`, "--inherit", `3,${INPUT_FD}`, "--", shell, "--norc", "-p", "-c"],
      `${assignments.join("")}exec ${[shell, ...shellArgs].join(" ")} <&${INPUT_FD} ${INPUT_FD}<&-`,
    ],
    { ...buildConfinedEnv(env), ...proxy.env, TMPDIR: socketDirectory ?? tempDirectory },
    ["pipe", "ignore", "pipe", "pipe", "pipe"],
  );
  const streams = (child.stdio ?? []) as unknown as (Socket | undefined)[];
  const launcher = startLauncher(
    { child, input: streams[INPUT_FD], hasStandbyShell: process.platform === "linux" },
    tempDirectory,
  );
  child.on("exit", (code) => {
    proxy.close();
    // Landstrip exits with these codes if it cannot set up the sandbox.
    if (code === 1 || code === 127) clearProbeCache(policy.pilcrowHome);
  });
  const traps = (streams[TRAP_FD] as Socket).on("error", () => {}).unref();
  createInterface({ input: traps })
    .on("error", () => {})
    .on("line", async (line) => {
      const trap = JSON.parse(line);
      const query = querySchema.safeParse(trap).data;
      const isAllowed = query && (await answerQuery(query).catch(() => false));
      if (trap.state === "query")
        traps.write(`${JSON.stringify({ query_id: trap.query_id, action: isAllowed ? "allow" : "deny" })}\n`);
    });

  async function verifyCheckout({ shell, approveCheckout, onDenial }: LaunchOptions): Promise<void> {
    isCheckoutAllowed = false;
    if (!guard || !approveCheckout) return;
    const runCommand = (command: string): Promise<unknown> =>
      launcher
        .run({ cwd: "/", shell, command, signal: AbortSignal.timeout(HELPER_TIMEOUT_MS), onBytes() {} })
        // If the launcher has exited, the files must still be verified.
        .catch(() => {});
    for (const target of await guard.verifyChanges({ approve: approveCheckout, runCommand }))
      onDenial?.({ type: "checkout", target });
  }

  return {
    get isAlive() {
      return launcher.isAlive;
    },
    async run(launch) {
      currentLaunch = launch;
      let { command } = launch;
      if (command.startsWith("git init"))
        command = await (await import("./git-init.ts")).performLeadingGitInit(command, launch.cwd, scope, env);
      isCheckoutAllowed = launch.approveCheckout !== undefined;
      const exitCode = await launcher.run({ ...launch, command }).finally(() => verifyCheckout(launch));
      // A client may time out while the user is asked. The answer still applies to the next attempt.
      await Promise.all(pendingChecks);
      return exitCode;
    },
    close() {
      isCheckoutAllowed = false;
      launcher.close();
      guard?.close();
    },
  };
}
