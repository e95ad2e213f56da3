import type { Image, Origin, Part, Stop, ToolCall, ToolSpec, Usage } from "./log/schema.ts";

export type UserContent = { type: "text"; text: string } | ({ type: "image" } & Image);

/** A message that is unchanged since the last request is the same object, so adapters can cache by identity. */
export type Message =
  | { role: "user"; content: UserContent[] }
  | { role: "assistant"; parts: Part[]; origin: Origin }
  | { role: "tool"; callId: string; tool: string; text: string; images?: Image[]; isError: boolean };

/** The input of one request. */
export interface Prompt {
  system: string;
  tools: ToolSpec[];
  messages: Message[];
  /** The indexes of at most two messages that end a prefix which context edits have left unchanged. */
  cacheBreakpoints: number[];
}

/** Providers turn thinking off below this output limit, which invalidates the cache. */
export const MIN_THINKING_OUTPUT_TOKENS = 2048;

export interface ModelRequest extends Prompt {
  /** `turn`, `summary`, `memory`, …; sent as the header `x-request-purpose`. */
  purpose: string;
  /** The limit on all output, including reasoning. It is already clamped to the remaining window. */
  maxTokens: number;
}

export interface Reply {
  /** After an abort, the parts received so far. */
  parts: Part[];
  origin: Origin;
  usage: Usage;
  /** `toolUse` with no call in `parts` means that the provider paused the turn. */
  stop: Stop;
  error?: string;
  /** With `stop: "overflow"`: the window and the request's size in tokens, where the error names them. */
  overflow?: { limit?: number; tokens?: number };
  /** The cause of a failure. The loop can correct each but `refusal` before it retries. */
  cause?: "staleThinking" | "images" | "empty" | "textToolCall" | "refusal";
}

/** The `malformed` text of a call that the output limit truncated. */
export const TRUNCATED_CALL_ERROR =
  "the reply reached the model's output limit before this call was complete. Do less in one reply.";

export type ModelEvent =
  | { type: "delta"; kind: "text" | "thinking"; text: string }
  /** A call that has been streamed while the reply continues. The complete reply may still differ from it. */
  | { type: "call"; call: Pick<ToolCall, "name" | "args"> }
  | { type: "warning"; message: string }
  /** The request is retried, and the deltas of the current reply are discarded. */
  | { type: "retry"; attempt: number; delayMs: number; error: string };

/** US dollars per million tokens. */
export interface Prices {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface ModelInfo {
  /** `provider/id` */
  ref: string;
  window: number;
  /** The user set the window in models.json, so it is not capped. */
  isWindowExplicit: boolean;
  maxOutput: number;
  prices: Prices;
  /** The lowest prompt size above which prices rise. */
  priceTier?: number;
  /** How long an unused prefix stays cached, if known. */
  cacheTtlMs?: number;
  /** Requests are covered by a subscription, so `prices` are not billed. */
  isSubscription?: boolean;
  acceptsImages: boolean;
  /** True for a server outside the catalog, which may truncate a long prompt silently. */
  mayTruncate: boolean;
  /** Thinking has a `budget_tokens` that depends on `maxTokens`, and the current turn must begin with thinking. */
  usesManualThinking?: boolean;
}

export interface Model {
  info: ModelInfo;
  /** Retries transient failures. It never rejects: a failure is reported in the reply's `stop`. */
  complete(request: ModelRequest, signal: AbortSignal, onEvent?: (event: ModelEvent) => void): Promise<Reply>;
  /** Starts connecting to the provider, because a request is about to follow. It never rejects. */
  preconnect?(): Promise<void>;
}
