import type { Model } from "@pilcrow/core";
import type { ApprovalRequest, PermissionMode } from "@pilcrow/tools";
import type { McpServerConfig } from "@pilcrow/tools/mcp";
import type { Plugin, UserInterface } from "./plugin.ts";
import type { SessionConfig } from "./session-config.ts";
import type { WorkspaceOptions } from "./workspace.ts";

/** `session` and `project` also add the request's allow rules. */
export type Approval = "deny" | "once" | "session" | "project";

export interface SessionOptions extends WorkspaceOptions, SessionConfig {
  /** Continues the project's latest session, if there is one. */
  continue?: boolean;
  /** Continues this session: an id, the start of one, a name or a transcript file. */
  session?: string;
  /** Continues the project's session with this name or id, or else creates one with this name. */
  sessionId?: string;
  /** Continues a copy of this session. */
  fork?: string;
  /** Keeps the session in memory only. */
  ephemeral?: boolean;
  /** False disables recalling and learning memories. True defers to the setting. */
  memory?: boolean;
  name?: string;
  /** Patterns of the models that `cycleModel` switches between. A new session without `model` uses the first. */
  models?: string[];
  /** An OpenAI-compatible server. */
  baseUrl?: string;
  /** A prompt follows at once, so the connection to the provider opens while the rest starts. */
  isRequestImminent?: boolean;
  /** Used instead of a provider's model. */
  customModel?: Model;
  /** Default: the stricter of `defaultPermissions` and the mode that a continued session had. */
  permissions?: PermissionMode;
  /** Default: the setting, or else `ask` where there is an `ask` function and `auto` where there is none. */
  defaultPermissions?: PermissionMode;
  /** False runs commands unconfined. True defers to the setting. */
  sandbox?: boolean;
  /** Directories that are writable like the workspace. */
  addDirs?: string[];
  /** Allow rules, besides the configured ones. */
  allow?: string[];
  ask?: (request: ApprovalRequest, signal: AbortSignal) => Promise<Approval>;
  /** The maximum number of model replies, and the maximum cost in US dollars, since the session was opened. */
  maxTurns?: number;
  maxCost?: number;
  /** A command that must pass before a turn ends, and the number of times that it may fail. */
  until?: string;
  untilAttempts?: number;
  /** Starts in planning, which is read-only until a plan is accepted. */
  plan?: boolean;
  /** The dialogs of an interactive front end. */
  ui?: UserInterface;
  /** Extension files, besides the configured ones. */
  extensions?: string[];
  /** Skills and prompt templates, besides the configured ones. */
  skillPaths?: string[];
  templatePaths?: string[];
  /** False for a kind skips the configured resources of that kind. Those that other options name are still loaded. */
  discovery?: Partial<Record<"extensions" | "skills" | "prompts" | "mcp" | "instructions" | "builtinTools", boolean>>;
  /** MCP servers, besides the configured ones. */
  mcpServers?: Record<string, McpServerConfig>;
  plugins?: Plugin[];
}
