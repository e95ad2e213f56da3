// One request to a provider.
import type { FetchFunction, ProviderStreams, SimpleStreamOptions } from "@earendil-works/pi-ai";
import { getErrorMessage, type ModelEvent, type ModelRequest, NO_USAGE, type Reply } from "@pilcrow/core";
import { BEDROCK } from "./apis.ts";
import type { RequestCredentials } from "./credentials.ts";
import type { Failure } from "./failure.ts";
import type { History } from "./history.ts";
import { type Fetch, getRootCause } from "./http.ts";
import { toReply } from "./reply.ts";
import { MAX_TIMER_MS } from "./retry.ts";
import { applyRules, usesChatMessages } from "./rules/index.ts";
import type { ModelSpec } from "./spec.ts";
import { type TextSegment, ThinkTagSplitter } from "./think-tags.ts";
import { getThinkingOptions, type ThinkingLevel } from "./thinking.ts";
import { createToolCallIndexer } from "./tool-call-deltas.ts";

const CLIENT_NAME = "pilcrow";

export interface RequestTarget {
  spec: ModelSpec;
  streams: Pick<ProviderStreams, "streamSimple">;
  fetch: Fetch;
  credentials: RequestCredentials;
  /** For Bedrock, whose SDK does not use `fetch`. */
  proxyVariables: Record<string, string>;
  thinking: ThinkingLevel;
  idleTimeoutMs: number;
  getSessionId?(): string | undefined;
  /** Thought signatures that the provider has rejected. */
  rejectedSignatures: Set<string>;
}

export async function sendRequest(
  target: RequestTarget,
  request: ModelRequest,
  getHistory: () => History,
  signal: AbortSignal,
  onEvent?: (event: ModelEvent) => void,
): Promise<{ reply: Reply; failure?: Failure }> {
  const { spec, idleTimeoutMs } = target;
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const idleTimer = setTimeout(abort, Math.min(idleTimeoutMs || Infinity, MAX_TIMER_MS));
  signal.addEventListener("abort", abort);
  const origin = { provider: spec.provider, model: spec.id, api: spec.api };
  let reply: Reply = { parts: [], origin, usage: NO_USAGE, stop: "error" };
  const failure: Failure = { message: "The provider gave no reason." };

  // The SDKs truncate both of these, so they are recorded here for `classifyFailure`.
  let connectionError: unknown;
  let errorBody = "";
  const fetch: Fetch = async (url, init) => {
    try {
      // A redirect would send the key to an address that the user did not configure. With these two options, fetch
      // also does not copy the request body.
      const response = await target.fetch(url, { ...init, redirect: "error", window: null });
      idleTimer.refresh();
      Object.assign(failure, { status: response.status, headers: response.headers });
      errorBody = response.ok ? "" : await response.clone().text();
      return response;
    } catch (error) {
      connectionError = getRootCause(error);
      throw error;
    }
  };
  const splitter = new ThinkTagSplitter();
  const emitSegments = (segments: TextSegment[]): void => {
    for (const segment of segments) onEvent?.({ type: "delta", ...segment });
  };
  try {
    signal.throwIfAborted();
    const { context, breakpointTurns } = getHistory();
    const stream = target.streams.streamSimple(buildRequestSpec(spec, request), context, {
      ...buildStreamOptions(target, request),
      signal: controller.signal,
      fetch: spec.api === BEDROCK ? undefined : (fetch as unknown as FetchFunction),
      onPayload: (payload) => applyRules(payload, spec, breakpointTurns, target.rejectedSignatures),
      onProviderStreamEvent: usesChatMessages(spec) ? createToolCallIndexer() : undefined,
    });
    const finishedCallIndexes = new Set<number>();
    for await (const event of stream) {
      // Keep-alive comments and pings produce no event, so they do not reset the timeout.
      idleTimer.refresh();
      if (event.type === "toolcall_end") finishedCallIndexes.add(event.contentIndex);
      // Chat completions close no call before the end of the stream, so the start of the next call is the signal.
      const previousBlock = event.type === "toolcall_start" && event.partial.content[event.contentIndex - 1];
      if (previousBlock && previousBlock.type === "toolCall")
        onEvent?.({ type: "call", call: { name: previousBlock.name, args: previousBlock.arguments } });
      if (event.type === "text_delta") emitSegments(splitter.push(event.delta));
      if (event.type === "thinking_delta" && event.delta) emitSegments([{ kind: "thinking", text: event.delta }]);
    }
    emitSegments(splitter.flush());
    const message = await stream.result();
    reply = toReply(message, finishedCallIndexes, spec);
    failure.message = message.errorMessage ?? failure.message;
  } catch (error) {
    failure.message = getErrorMessage(error);
  } finally {
    clearTimeout(idleTimer);
    signal.removeEventListener("abort", abort);
  }
  if (reply.stop !== "error" && reply.stop !== "aborted") return { reply };
  if (signal.aborted) return { reply: { ...reply, stop: "aborted" } };
  if (controller.signal.aborted) {
    failure.message = `Timed out: the server sent no output for ${idleTimeoutMs / 1000} s.`;
    failure.code = "ETIMEDOUT";
  } else if (connectionError) {
    failure.message = getErrorMessage(connectionError);
    failure.code = (connectionError as NodeJS.ErrnoException).code;
  } else if (errorBody.trim()) {
    failure.message = `${failure.status} ${errorBody}`;
  }
  controller.abort();
  return { reply: { ...reply, stop: "error" }, failure };
}

function buildRequestSpec(spec: ModelSpec, { maxTokens }: ModelRequest): ModelSpec {
  // With no window, pi-ai leaves `maxTokens` as it is. Threads would keep the conversation on Anthropic's servers.
  const compat = spec.api === "anthropic-messages" ? { supportsMessageThreads: false, ...spec.compat } : spec.compat;
  // The catalog's headers for Copilot identify the client as VS Code.
  const headers = spec.provider === "github-copilot" ? { "Editor-Version": CLIENT_NAME } : spec.headers;
  return { ...spec, contextWindow: 0, maxTokens, compat, headers };
}

function buildStreamOptions(
  { spec, credentials, proxyVariables, thinking, getSessionId }: RequestTarget,
  request: ModelRequest,
): SimpleStreamOptions {
  // pi-ai requires a key, so a keyless server gets a placeholder whose headers are removed. Cloud SDKs load their own.
  const isKeyless =
    !credentials.apiKey &&
    spec.api !== BEDROCK &&
    spec.api !== "google-vertex" &&
    !credentials.env?.ANTHROPIC_FEDERATION_RULE_ID;
  return {
    ...getThinkingOptions(spec, thinking, request.maxTokens),
    maxTokens: request.maxTokens,
    apiKey: isKeyless ? "none" : credentials.apiKey,
    env: { ...proxyVariables, ...credentials.env },
    headers: {
      ...(isKeyless ? { Authorization: null, "x-api-key": null } : {}),
      // The OpenAI SDK fills these from the environment, whatever the server.
      ...(spec.provider === "openai" ? {} : { "OpenAI-Organization": null, "OpenAI-Project": null }),
      ...credentials.headers,
      "x-request-purpose": request.purpose,
    },
    identity: { userAgent: { custom: CLIENT_NAME } },
    cacheRetention: "short",
    sessionId: getSessionId?.(),
    timeoutMs: MAX_TIMER_MS,
  };
}
