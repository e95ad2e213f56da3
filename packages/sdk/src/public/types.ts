// The SDK's public types. They must stay compatible, so they do not refer to internal types.

export interface SessionOptions {
  /** The project directory. Default: the process's working directory. */
  cwd?: string;
  /** Where keys and `PILCROW_HOME` are read from, and what commands run with. Default: the process's environment. */
  env?: Record<string, string | undefined>;
  /** `provider/id` */
  model?: string;
  /** An OpenAI-compatible server. */
  baseUrl?: string;
  thinking?: "off" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";
  /** `auto`, `compact`, `window`, `graph`, `off`, or an extension's. */
  contextMode?: string;
  /** `80000`, `80k` or `45%` */
  contextBudget?: number | string;
  /** Names that replace the selection, or `+name` and `-name` to change it. */
  tools?: string[];
  systemPrompt?: string;
  appendSystemPrompt?: string;
  /** Extension files, besides the configured ones. */
  extensions?: string[];
  /** `false` recalls nothing from other sessions, and learns nothing from this one. */
  memory?: boolean;
  /** Trusts the project's own settings, extensions and servers. */
  approve?: boolean;
  /** Default: the setting, or else `ask` if there is an `ask` function and `auto` if there is none. */
  permissions?: "read-only" | "ask" | "auto";
  /** `false` runs commands without a sandbox. */
  sandbox?: boolean;
  /** Directories that are writable like the project directory. */
  addDirs?: string[];
  /** Rules for this run, such as `net:example.com`. */
  allow?: string[];
  /** Decides on a call that needs approval. Only `true` lets it run. */
  ask?(request: { tool: string; args: unknown; summary: string }, signal: AbortSignal): boolean | Promise<boolean>;
  /** The maximum number of model replies since the session was opened. */
  maxTurns?: number;
  /** The maximum cost in US dollars since the session was opened. */
  maxCost?: number;
  /** A command that must pass before a turn ends. After `untilAttempts` (5) failures, the status is `limit`. */
  until?: string;
  untilAttempts?: number;
  /** Starts in read-only planning. The prompt `/plan accept` carries out the plan. */
  plan?: boolean;
  /** A listener that also receives the warnings emitted while the session opens. */
  onEvent?(event: SessionEvent): void;
}

export interface NewSessionOptions extends SessionOptions {
  name?: string;
  /** Keeps the session in memory only. */
  ephemeral?: boolean;
}

/** Later versions may add kinds and fields. */
export type SessionEvent =
  /** A streamed delta of the reply or of the reasoning. */
  | { type: "text" | "thinking"; text: string }
  /** The request is retried. Discard the deltas of the current reply. */
  | { type: "retry"; error: string }
  | { type: "tool_call"; callId: string; tool: string; args: Record<string, unknown> }
  | { type: "tool_result"; callId: string; tool: string; text: string; isError: boolean }
  /** Items were evicted from the context or restored to it. */
  | { type: "context"; description: string; tokensBefore: number; tokensAfter: number }
  | { type: "warning"; message: string };

export interface PromptOptions {
  files?: string[];
  /** A check command for this prompt, instead of the session's. */
  until?: string;
  /** A JSON Schema that the answer must validate against. */
  outputSchema?: object | boolean;
}

export interface PromptResult {
  status: "done" | "failed" | "limit" | "aborted";
  /** The text of the last reply. */
  answer: string;
  /** The parsed answer, if the prompt had an `outputSchema` and `status` is `done`. */
  output?: unknown;
  /** The reason, if `status` is not `done`. */
  error?: string;
}

export interface Usage {
  /** In tokens. `input` excludes cached tokens. */
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** In US dollars. */
  cost: number;
}

export interface Session {
  readonly id: string;
  /** The usage since the session was opened. */
  readonly usage: Usage;
  /** Queues a prompt or slash command, and resolves when it is finished. Rejects if the input is invalid. */
  prompt(text: string, options?: PromptOptions): Promise<PromptResult>;
  /** Returns a function that removes `listener`. */
  subscribe(listener: (event: SessionEvent) => void): () => void;
  /** Interrupts the running prompt and cancels the queued ones. Completed steps stay in the log. */
  abort(): void;
  /** Stops the session's processes and releases its lock. */
  close(): Promise<void>;
}
