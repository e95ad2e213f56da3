import { type PermissionCheck, type Tool, UsageError, type View } from "@pilcrow/core";
import {
  AccessPolicy,
  type ApprovalRequest,
  createNetworkCheck,
  createPermissionCheck,
  PERMISSION_MODES,
  type PermissionCheckOptions,
  type PermissionMode,
  type Restrictions,
  RULE_EXAMPLES,
  RULE_PATTERN,
  Sandbox,
} from "@pilcrow/tools";
import { readProjectDecisions, recordDecision } from "./config/trust.ts";
import type { SessionOptions } from "./options.ts";
import type { Workspace } from "./workspace.ts";

/** The `mark` key of a session's permission mode. */
export const PERMISSION_MODE_KEY = "permissions";

export const getStoredPermissionMode = ({ marks }: View): PermissionMode =>
  PERMISSION_MODES.find((mode) => mode === marks[PERMISSION_MODE_KEY]) ?? "auto";

/** Returns `options.permissions` if it is set, and otherwise the stricter of the default mode and the one stored in `view`. */
export function resolvePermissionMode(workspace: Workspace, options: SessionOptions, view: View): PermissionMode {
  if (options.permissions) return options.permissions;
  const defaultMode = options.defaultPermissions ?? workspace.settings.permissions ?? (options.ask ? "ask" : "auto");
  const storedMode = getStoredPermissionMode(view);
  if (PERMISSION_MODES.indexOf(storedMode) >= PERMISSION_MODES.indexOf(defaultMode)) return defaultMode;
  workspace.warn(`This session keeps its permission mode, ${storedMode}. Use --permissions to change it.`);
  return storedMode;
}

/** The allow rules and the sandbox of a run, and the user's answers that extend the rules. */
export class Approvals {
  /** `sandbox.checkNetwork` decides on a connection to a host, for commands and for tools. */
  readonly sandbox: Sandbox;
  readonly restrictions: Restrictions;
  readonly #workspace: Workspace;
  readonly #ask: SessionOptions["ask"];
  readonly #rules: string[];
  readonly #checkOptions: Pick<PermissionCheckOptions, "getRules" | "restrictions" | "ask">;

  constructor(workspace: Workspace, { ask, allow = [], addDirs, sandbox }: SessionOptions) {
    const { home, cwd, env, settings, settingsFiles } = workspace;
    const invalidRule = allow.find((rule) => !RULE_PATTERN.test(rule));
    if (invalidRule !== undefined) throw new UsageError(`allow: "${invalidRule}" is not a rule like ${RULE_EXAMPLES}.`);
    this.#workspace = workspace;
    this.#ask = ask;
    this.#rules = [
      ...settingsFiles.flatMap((file) => file.settings.allow ?? []),
      ...(readProjectDecisions(home, cwd).allow ?? []),
      ...allow,
    ];
    this.restrictions = {
      deny: settingsFiles.flatMap((file) => file.settings.deny ?? []),
      ask: settingsFiles.flatMap((file) => file.settings.ask ?? []),
    };
    const getRules = (): readonly string[] => this.#rules;
    this.#checkOptions = {
      getRules,
      restrictions: this.restrictions,
      ask: ask && ((request, signal) => this.requestApproval(request, signal)),
    };
    this.sandbox = new Sandbox({
      policy: new AccessPolicy({ cwd, env, pilcrowHome: home, addedDirectories: addDirs, getRules }),
      checkNetwork: createNetworkCheck(this.#checkOptions),
      isEnabled: sandbox !== false && settings.sandbox !== false,
      ask: this.#checkOptions.ask,
    });
  }

  get rules(): readonly string[] {
    return this.#rules;
  }

  /** Returns the permission check of a session whose current mode is `getMode()`. */
  createCheck(getMode: () => PermissionMode): PermissionCheck {
    return createPermissionCheck({ ...this.#checkOptions, sandbox: this.sandbox, getMode });
  }

  /** Throws if one of `tools` runs commands, no sandbox can start, and nobody can approve each command instead. */
  async requireSandbox(tools: readonly Tool[]): Promise<void> {
    const status = await this.sandbox.getStatus();
    if (status.state !== "unavailable" || this.#ask || !tools.some((tool) => this.sandbox.confinedTools.has(tool)))
      return;
    throw new UsageError(
      `No sandbox can start here: ${status.reason}. Use --no-sandbox to run commands with all your rights.`,
    );
  }

  async requestApproval(request: ApprovalRequest, signal: AbortSignal): Promise<boolean> {
    const { home, cwd } = this.#workspace;
    const approval = (await this.#ask?.(request, signal)) ?? "deny";
    if (approval === "session" || approval === "project") this.#rules.push(...request.rules);
    if (approval === "project") {
      const projectRules = new Set([...(readProjectDecisions(home, cwd).allow ?? []), ...request.rules]);
      recordDecision(home, cwd, { allow: [...projectRules] });
    }
    return approval !== "deny";
  }
}
