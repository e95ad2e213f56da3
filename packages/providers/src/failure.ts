// Classifies failed requests.
import type { AssistantMessage } from "@earendil-works/pi-ai";
import { isContextOverflow } from "@earendil-works/pi-ai/utils/overflow";
import { isRetryableAssistantError } from "@earendil-works/pi-ai/utils/retry";
import type { Reply } from "@pilcrow/core";

export interface Failure {
  message: string;
  status?: number;
  headers?: Pick<Headers, "get">;
  /** The error code of a failed connection, such as `ECONNREFUSED`. */
  code?: string;
}

export type FailureClassification =
  | { kind: "overflow"; overflow: NonNullable<Reply["overflow"]> }
  | { kind: "transient"; retryAfterMs?: number; isUnreachable?: boolean }
  | { kind: "staleThinking" | "roleAlternation" | "images" | "unauthorized" | "final" };

/** Context overflow messages that pi-ai does not recognize. */
const OVERFLOW_PATTERN =
  /exceed context limit|exceed_context_size|context size has been exceeded|input length exceeds (?:the )?(?:maximum )?context length|longer than the maximum model length|maximum context length is|context length is only|input tokens exceed the configured limit/i;

/** Compiles `sources`, in which `#` captures a number. */
const compileNumberPatterns = (...sources: string[]): RegExp[] =>
  sources.map((source) => new RegExp(source.replace("#", "(\\d[\\d,]*)"), "i"));
const LIMIT_PATTERNS = compileNumberPatterns(
  "maximum (?:context|prompt|model|allowed input) length (?:is |of |\\()#", // OpenAI, OpenRouter, vLLM, xAI
  "\\d (?:tokens )?> #", // Anthropic
  "maximum number of tokens allowed \\(?#", // Gemini
  'n_ctx\\\\?"?: ?#', // llama.cpp
  "context (?:size|length) (?:is only |is |of only |\\()#",
  "limit(?: of|:) #",
  "model with # maximum",
);
const TOKEN_COUNT_PATTERNS = compileNumberPatterns(
  "# (?:in the messages|input tokens)",
  "(?:resulted in|request contains|prompt has|prompt contains|too long:|context limit:|token count of) #",
  "(?:input token count|request|input|input length) \\(#",
  "\\(length #",
  'n_prompt_tokens\\\\?"?: ?#',
);
/** OpenRouter's total includes the maximum output tokens, so the input count is the sum of the other parts. */
const INPUT_PARTS = /(\d+) of (?:text|tool|image) input/g;

const STALE_THINKING =
  /invalid.{0,12}signature.{0,12}thinking|thinking.{0,80}(?:cannot be modified|signature|prefix.mismatch)|encrypted.content|required.{0,3}(?:following|reasoning.{0,3}) item|\brs_\w+.{0,3} not found|thought.?signature/i;
/** Matches errors for a corrupt or oversized image, or for too many images. */
const REJECTED_IMAGE = /(?<![a-z-])images?(?![a-z-])|too much media/i;
const ROLE_ALTERNATION =
  /(?:roles?|messages) (?:must|should) alternate|role \W{0,2}user\W{0,2} after role \W{0,2}tool/i;
const OUT_OF_CREDIT = /insufficient_quota|insufficient balance|credit balance|usage.?limit/i;

/** Connection failures that a retry can fix. Certificate errors are not among them. */
const TRANSIENT_CODE = /^(?:ECONN|ENET|EHOST|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|UND_ERR_(?:SOCKET|CONNECT|PRX_CONN))/;
const DROPPED_CONNECTION_CODES = ["ECONNRESET", "EPIPE", "UND_ERR_SOCKET"];

export function classifyFailure({ message, status, headers, code = "" }: Failure): FailureClassification {
  if (TRANSIENT_CODE.test(code)) return { kind: "transient", isUnreachable: !DROPPED_CONNECTION_CODES.includes(code) };
  if (status === 401 || status === 403) return { kind: "unauthorized" };
  const piMessage = { stopReason: "error", errorMessage: message } as AssistantMessage;
  // Rate limit errors (429) also mention too many tokens.
  if (status === 413 || (status !== 429 && (OVERFLOW_PATTERN.test(message) || isContextOverflow(piMessage)))) {
    const inputTokenSum = [...message.matchAll(INPUT_PARTS)].reduce((total, [, count]) => total + Number(count), 0);
    return {
      kind: "overflow",
      overflow: {
        limit: extractNumber(LIMIT_PATTERNS, message),
        tokens: inputTokenSum || extractNumber(TOKEN_COUNT_PATTERNS, message),
      },
    };
  }
  // llama.cpp reports chat template errors with status 500.
  if (ROLE_ALTERNATION.test(message)) return { kind: "roleAlternation" };
  const isHttpError = status !== undefined && status >= 300;
  const isTransientStatus = isHttpError && (status === 408 || status === 409 || status === 429 || status >= 500);
  if (!isTransientStatus && STALE_THINKING.test(message)) return { kind: "staleThinking" };
  const isTransient = isHttpError
    ? isTransientStatus && !OUT_OF_CREDIT.test(message)
    : isRetryableAssistantError(piMessage) || /JSON|MALFORMED_FUNCTION_CALL|unfinished tool call/.test(message);
  if (isTransient) return { kind: "transient", retryAfterMs: parseRetryAfter(message, headers) };
  return { kind: REJECTED_IMAGE.test(message) ? "images" : "final" };
}

function extractNumber(patterns: RegExp[], message: string): number | undefined {
  const digits = patterns.map((pattern) => pattern.exec(message)?.[1]).find(Boolean);
  return Number(digits?.replaceAll(",", "")) || undefined;
}

function parseRetryAfter(message: string, headers: Failure["headers"]): number | undefined {
  const header = headers?.get("retry-after") ?? "";
  // Gemini states the delay in the body.
  const bodyDelaySeconds = /retryDelay\W+([\d.]+)s/.exec(message)?.[1];
  const delays = [
    Number(headers?.get("retry-after-ms")),
    /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
    Number(bodyDelaySeconds) * 1000,
  ];
  return delays.find((delay) => delay > 0);
}

/** Returns the error text inside the JSON body in `message`, including one that a gateway has nested in its own error. */
export function extractErrorMessage(message: string): string {
  return unwrapErrorBody(message.replace(/^(?:[\w -]+ API error \(\d+\):|\d{3}:?) /, ""));
}

function unwrapErrorBody(message: string): string {
  const start = message.indexOf("{");
  try {
    const body = JSON.parse(message.slice(start, message.lastIndexOf("}") + 1));
    const error = body.error ?? body;
    const inner = error.metadata?.raw ?? error.message ?? error.detail ?? error;
    if (typeof inner === "string" && inner.trim()) return unwrapErrorBody(inner);
  } catch {
    // `message` is plain text.
  }
  return message.trim();
}
