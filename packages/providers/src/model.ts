// Implements `Model`: retries transient failures and reports the others.

import { setTimeout as sleep } from "node:timers/promises";
import {
  getAssistantText,
  getErrorMessage,
  getMessageText,
  type Model,
  type ModelRequest,
  NO_USAGE,
  oneLine,
  type Reply,
  sum,
} from "@pilcrow/core";
import type { RequestCredentials } from "./credentials.ts";
import type { Failure, FailureClassification } from "./failure.ts";
import { createHistoryConverter } from "./history.ts";
import { getRetryDelay, type RetrySettings } from "./retry.ts";
import { recordAlternationRejection, requiresAcknowledgement } from "./rules/completions.ts";
import { isGemini } from "./rules/index.ts";
import { type RequestTarget, sendRequest } from "./send-request.ts";
import { formatModelRef, toModelInfo } from "./spec.ts";
import { containsTextToolCall } from "./text-tool-calls.ts";
import { usesManualThinking } from "./thinking.ts";
import { estimateMissingCost } from "./usage.ts";

interface ModelOptions extends Omit<RequestTarget, "idleTimeoutMs" | "rejectedSignatures"> {
  retry?: RetrySettings;
  idleTimeoutMs?: number;
  /** Refreshes OAuth tokens and runs key commands again. */
  renewCredentials(): Promise<RequestCredentials>;
  listSecrets(): string[];
}

const IDLE_TIMEOUT_MS = 300_000;
const MAX_ERROR_BYTES = 2000;

/** Returns true if the reply has neither text nor calls. Models sometimes stop after thinking, with the task unfinished. */
const isEmptyReply = ({ stop, parts }: Reply): boolean =>
  stop === "stop" && parts.every((part) => part.type === "thinking" || (part.type === "text" && !part.text.trim()));

function isTextToolCall({ stop, parts }: Reply, { tools }: ModelRequest): boolean {
  const toolNames = tools.map(({ name }) => name);
  return stop === "stop" && containsTextToolCall(getAssistantText(parts), toolNames);
}

function countImageBytes({ messages }: ModelRequest): number {
  const images = messages.flatMap((message) => {
    if (message.role === "user") return message.content.filter((part) => part.type === "image");
    return message.role === "tool" ? (message.images ?? []) : [];
  });
  return sum(images.map(({ data }) => data.length));
}

const isMostlyImages = (request: ModelRequest): boolean =>
  countImageBytes(request) >
  request.system.length + sum(request.messages.map((message) => getMessageText(message).length));

export function createModel({ retry = {}, renewCredentials, listSecrets, ...options }: ModelOptions): Model {
  const idleTimeoutMs = retry.provider?.timeoutMs ?? options.idleTimeoutMs ?? IDLE_TIMEOUT_MS;
  const target: RequestTarget = { ...options, idleTimeoutMs, rejectedSignatures: new Set() };
  const { spec } = target;
  const convertHistory = createHistoryConverter(spec);
  let hasWarnedOfMissingUsage = false;

  /** Renews the credentials or drops rejected signatures. Returns true if that changes the next request. */
  async function recoverFromRejection({ kind }: FailureClassification, request: ModelRequest): Promise<boolean> {
    if (kind === "unauthorized") {
      const previousCredentials = target.credentials;
      target.credentials = await renewCredentials().catch(() => previousCredentials);
      return JSON.stringify(target.credentials) !== JSON.stringify(previousCredentials);
    }
    // Gemini's signatures are on call and text parts, so dropping the thinking parts does not remove them.
    if (kind !== "staleThinking" || !isGemini(spec)) return false;
    const previousCount = target.rejectedSignatures.size;
    for (const message of request.messages) {
      if (message.role !== "assistant") continue;
      for (const { signature } of message.parts) if (signature) target.rejectedSignatures.add(signature);
    }
    return target.rejectedSignatures.size > previousCount;
  }

  function formatFailure(
    { status = 0 }: Failure,
    serverMessage: string,
    classification: FailureClassification,
  ): string {
    const redactedMessage = listSecrets().reduce(
      (text, secret) => text.replaceAll(secret, "[redacted]"),
      serverMessage,
    );
    const source = status >= 300 ? `HTTP ${status}` : status ? undefined : URL.parse(spec.baseUrl)?.host;
    let hint = "";
    if (classification.kind === "unauthorized") hint = " (check the key: `pilcrow auth status`)";
    if (classification.kind === "transient" && classification.retryAfterMs) {
      hint = ` (the server asks to wait ${Math.ceil(classification.retryAfterMs / 1000)} s)`;
    }
    return `${formatModelRef(spec)}${source ? ` (${source})` : ""}: ${oneLine(redactedMessage, MAX_ERROR_BYTES)}${hint}`;
  }

  /** Refreshes an expired access token. Returns the reply that reports a failure to do so. */
  async function refreshExpiredToken(): Promise<Reply | undefined> {
    if ((target.credentials.expiresAtMs ?? Infinity) > Date.now()) return undefined;
    try {
      target.credentials = await renewCredentials();
      return undefined;
    } catch (cause) {
      const message = listSecrets().reduce(
        (text, secret) => text.replaceAll(secret, "[redacted]"),
        getErrorMessage(cause),
      );
      const error = `Cannot refresh the access token. ${message} (to sign in again: \`pilcrow auth login chatgpt\`)`;
      const origin = { provider: spec.provider, model: spec.id, api: spec.api };
      return { parts: [], origin, usage: NO_USAGE, stop: "error", error };
    }
  }

  const isSubscription = target.credentials.expiresAtMs === undefined ? undefined : true;
  return {
    info: { ...toModelInfo(spec), isSubscription, usesManualThinking: usesManualThinking(spec, target.thinking) },
    async complete(request, signal, onEvent) {
      const refreshFailure = await refreshExpiredToken();
      if (refreshFailure) return refreshFailure;
      let failedAttemptsCost = 0;
      let hasRecovered = false;
      for (let attempt = 1; ;) {
        const hadAcknowledgement = requiresAcknowledgement(spec);
        const { reply, failure } = await sendRequest(target, request, () => convertHistory(request), signal, onEvent);
        const isComplete = !failure && reply.stop !== "aborted";
        const estimatedCost = isComplete && !isSubscription ? estimateMissingCost(request, reply, spec) : undefined;
        if (estimatedCost && onEvent && !hasWarnedOfMissingUsage) {
          hasWarnedOfMissingUsage = true;
          const message = `${formatModelRef(spec)} reported no valid token usage, so its cost is estimated at uncached prices.`;
          onEvent({ type: "warning", message });
        }
        // Failed attempts are billed too. Only their cost is added, since the token counts measure the context.
        const cost = isSubscription ? 0 : (estimatedCost ?? reply.usage.cost) + failedAttemptsCost;
        const usage = { ...reply.usage, cost };
        if (request.purpose === "turn" && isEmptyReply(reply)) {
          return {
            ...reply,
            usage,
            stop: "error",
            cause: "empty",
            error: `${formatModelRef(spec)}: The reply was empty.`,
          };
        }
        if (request.purpose === "turn" && isTextToolCall(reply, request)) {
          const error = `${formatModelRef(spec)}: The reply contains a tool call as text, which was not run. Check that the server parses tool calls for this model.`;
          return { ...reply, usage, stop: "error", cause: "textToolCall", error };
        }
        if (!failure) return { ...reply, usage };
        failedAttemptsCost = usage.cost;

        const { classifyFailure, extractErrorMessage } = await import("./failure.ts");
        const classification = classifyFailure(failure);
        const error = formatFailure(failure, extractErrorMessage(failure.message), classification);
        const failedReply = { ...reply, usage, error };
        if (reply.cause === "refusal") return failedReply;
        if (classification.kind === "overflow") {
          // A request that exceeds a byte limit because of images implies nothing about the context window.
          const isCausedByImages = failure.status === 413 && !classification.overflow.limit && isMostlyImages(request);
          return {
            ...failedReply,
            stop: "overflow",
            overflow: classification.overflow,
            cause: isCausedByImages ? "images" : undefined,
          };
        }
        if (classification.kind === "images" && countImageBytes(request)) return { ...failedReply, cause: "images" };
        if (classification.kind === "roleAlternation") {
          recordAlternationRejection(spec);
          // The request changes at most once, so this does not count as a retry.
          if (!hadAcknowledgement && requiresAcknowledgement(spec)) continue;
        }
        if (!hasRecovered && (await recoverFromRejection(classification, request))) {
          hasRecovered = true;
          onEvent?.({ type: "retry", attempt, delayMs: 0, error });
          continue;
        }
        if (classification.kind === "staleThinking") return { ...failedReply, cause: "staleThinking" };
        const delayMs =
          classification.kind === "transient"
            ? getRetryDelay(retry, attempt, classification.retryAfterMs, classification.isUnreachable)
            : undefined;
        if (delayMs === undefined) return failedReply;
        onEvent?.({ type: "retry", attempt, delayMs, error });
        attempt++;
        // An abort ends the wait, and the next attempt reports it.
        await sleep(delayMs, undefined, { signal }).catch(() => {});
      }
    },
  };
}
