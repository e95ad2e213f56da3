import { tmpdir } from "node:os";
import { PilcrowError } from "@pilcrow/core";
import type { ToolsOptions } from "../options.ts";
import { resolvePath } from "../paths.ts";
import type { NetworkCaller } from "../permissions/network-check.ts";
import { allowNewRepositories } from "../permissions/write-scope.ts";
import type { Denial } from "../sandbox/denials.ts";
import type { Confinement } from "../sandbox/sandbox.ts";
import { buildNonInteractiveEnv } from "./environment.ts";
import type { Launcher } from "./launcher.ts";

const MAX_RECORDED_DENIALS = 1000;
/** Matches the commands that create a repository, and so must write its configuration. */
const NEW_REPOSITORY_PATTERN = /\b(git( -[cC] \S+)* (clone|init)|gh repo clone|cargo (new|init)|uv init)\b/;
const BASH_SETUP_VARIABLE_PATTERN = /^(BASH_ENV$|BASH_FUNC_|BASHOPTS$|SHELLOPTS$)/;
const CHECKOUT_REASON = "git has checked out a new version of protected files, which can run code outside the sandbox";

export interface CommandRequest {
  command: string;
  /** An absolute path. Default: the workspace. */
  cwd?: string;
  confinement: Confinement;
  /** Identifies the command in a request for network approval. */
  caller?: NetworkCaller;
  /** True if the command runs beside later tool calls and their hooks. */
  isBackground?: boolean;
  /** Terminates the command's process group. */
  signal: AbortSignal;
  /** Receives stdout and stderr, merged. The bytes are valid only during the call. */
  onBytes(bytes: Buffer): void;
  /** Called once for each distinct access that the sandbox denies. */
  onDenial?(denial: Denial): void;
}

interface PooledLauncher {
  /** Identifies the launcher's write scope. */
  key: string;
  launcher: Promise<Launcher>;
  isBusy: boolean;
}

/** Runs shell commands, each in an idle launcher that has the requested confinement. Commands may run concurrently. */
export class CommandExecutor {
  readonly #options: ToolsOptions;
  readonly #pool = new Set<PooledLauncher>();
  readonly #scopeKeys = new WeakMap<object, string>();
  #isDefaultShell?: boolean;
  #isClosed = false;

  constructor(options: ToolsOptions) {
    this.#options = options;
  }

  /** Starts a launcher for `confinement`, unless one is idle. A failure is reported when a command needs the launcher. */
  async prepare(confinement: Confinement): Promise<void> {
    await this.#withLauncher(confinement, false, async () => {}).catch(() => {});
  }

  /** Resolves to the exit code, or to undefined if the command's launcher was killed. */
  run({
    command,
    confinement,
    caller,
    isBackground,
    onDenial,
    ...request
  }: CommandRequest): Promise<number | undefined> {
    const { cwd, env, shellPath, shellCommandPrefix, sandbox } = this.#options;
    this.#isDefaultShell ??= !shellPath && !Object.keys(env).some((name) => BASH_SETUP_VARIABLE_PATTERN.test(name));
    const reportedDenials = new Set<string>();
    const requester = caller ?? { callId: command, tool: "command" };
    async function approveCheckout(summary: string): Promise<boolean> {
      const approval = { ...requester, kind: "other" as const, args: { command }, reason: CHECKOUT_REASON, rules: [] };
      if (!sandbox?.ask || request.signal.aborted) return false;
      return sandbox.ask({ ...approval, summary }, request.signal).catch(() => false);
    }
    return this.#withLauncher(confinement, NEW_REPOSITORY_PATTERN.test(command), (launcher) =>
      launcher.run({
        ...request,
        cwd: request.cwd ?? cwd,
        shell: shellPath?.includes("/") ? resolvePath(cwd, shellPath) : shellPath || "bash",
        isDefaultShell: this.#isDefaultShell,
        command: shellCommandPrefix ? `${shellCommandPrefix}\n${command}` : command,
        checkHost: sandbox && ((host) => sandbox.checkNetwork(host, requester, request.signal)),
        approveCheckout: isBackground ? undefined : approveCheckout,
        onDenial(denial) {
          const key = `${denial.type} ${denial.target}`;
          if (reportedDenials.has(key) || reportedDenials.size >= MAX_RECORDED_DENIALS) return;
          reportedDenials.add(key);
          onDenial?.(denial);
        },
      }),
    );
  }

  /** Terminates every command, and the processes that commands left running. */
  close(): void {
    this.#isClosed = true;
    for (const { launcher } of this.#pool)
      launcher.then(
        ({ close }) => close(),
        () => {},
      );
  }

  async #withLauncher<Result>(
    confinement: Confinement,
    allowsNewRepositories: boolean,
    task: (launcher: Launcher) => Promise<Result>,
  ): Promise<Result> {
    const { key, start } = await this.#resolveConfinement(confinement, allowsNewRepositories);
    for (;;) {
      if (this.#isClosed) throw new PilcrowError("Not run: the session is closed.");
      const idleEntry = this.#pool.values().find((candidate) => candidate.key === key && !candidate.isBusy);
      const entry = idleEntry ?? { key, launcher: start(), isBusy: true };
      entry.isBusy = true;
      this.#pool.add(entry);
      let launcher: Launcher | undefined;
      try {
        launcher = await entry.launcher;
        if (launcher.isAlive || !idleEntry) return await task(launcher);
      } finally {
        entry.isBusy = false;
        if (!launcher?.isAlive) this.#pool.delete(entry);
      }
    }
  }

  async #resolveConfinement(
    confinement: Confinement,
    allowsNewRepositories: boolean,
  ): Promise<{ key: string; start(): Promise<Launcher> }> {
    const { env, sandbox } = this.#options;
    if (confinement === "none") {
      const start = async (): Promise<Launcher> => {
        const { spawnUnconfinedShell, startLauncher } = await import("./launcher.ts");
        return startLauncher(spawnUnconfinedShell(buildNonInteractiveEnv(env)), tmpdir());
      };
      return { key: confinement, start };
    }
    if (!sandbox) throw new PilcrowError(`Not run: confinement ${confinement} needs a sandbox.`);
    const baseScope = await sandbox.policy.getWriteScope(confinement === "read-only");
    const scope = allowsNewRepositories ? allowNewRepositories(baseScope) : baseScope;
    const start = async (): Promise<Launcher> => {
      const { startConfinedLauncher } = await import("../sandbox/confined-launcher.ts");
      return startConfinedLauncher(sandbox.policy, scope, buildNonInteractiveEnv(env));
    };
    return { key: this.#scopeKeys.getOrInsertComputed(scope, () => JSON.stringify(scope)), start };
  }
}
