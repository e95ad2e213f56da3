// Converts a pi-ai assistant message to a `Reply`.
import type * as pi from "@earendil-works/pi-ai";
import { type Part, type Reply, type Stop, TRUNCATED_CALL_ERROR } from "@pilcrow/core";
import type { ModelSpec } from "./spec.ts";
import { extractTaggedReasoning } from "./think-tags.ts";
import { validateUsage } from "./usage.ts";

/** `finished` holds the indexes of the calls that the stream closed. */
export function toReply(
  message: pi.AssistantMessage,
  finishedCallIndexes: ReadonlySet<number>,
  spec: ModelSpec,
): Reply {
  const { provider, model, api, providerThinkingLevel: effort, usage, stopReason, content } = message;
  const isComplete = stopReason === "stop" || stopReason === "toolUse" || stopReason === "length";
  const parts = content.flatMap((block, index): Part[] => {
    if (block.type === "text") {
      return block.text || block.textSignature
        ? [{ type: "text", text: block.text, ...toSignatureField(block.textSignature) }]
        : [];
    }
    if (block.type === "thinking") {
      const redacted = block.redacted ? { redacted: true } : {};
      return [{ type: "thinking", text: block.thinking, ...toSignatureField(block.thinkingSignature), ...redacted }];
    }
    if (!isComplete) return [];
    const call = {
      type: "call",
      id: block.id,
      name: block.name || "unnamed",
      ...toSignatureField(block.thoughtSignature),
    } as const;
    const isTruncated = !finishedCallIndexes.has(index) || (stopReason === "length" && index === content.length - 1);
    const malformed = isTruncated ? TRUNCATED_CALL_ERROR : block.argumentsError;
    return [malformed ? { ...call, args: {}, malformed } : { ...call, args: block.arguments }];
  });
  let stop: Stop = stopReason === "aborted" || stopReason === "length" ? stopReason : "error";
  if (isComplete && stop !== "length") stop = parts.some(({ type }) => type === "call") ? "toolUse" : "stop";
  if (stop === "stop" && message.rawStopReason === "pause_turn") stop = "toolUse";
  return {
    parts: extractTaggedReasoning(parts),
    origin: { provider, model, api, ...(effort ? { native: { effort } } : {}) },
    usage: validateUsage(usage, spec),
    stop,
    ...(stop === "error" && isRefusal(message) && { cause: "refusal" }),
  };
}

/** OpenAI's formats report a content filter only in the error message. */
const isRefusal = ({ rawStopReason = "", errorMessage = "" }: pi.AssistantMessage): boolean =>
  /^(refusal|sensitive|content_filtered|guardrail_intervened|safety|prohibited_content|blocklist)$/i.test(
    rawStopReason,
  ) || /\bcontent_filter\b/.test(errorMessage);

const toSignatureField = (signature: string | undefined) => (signature ? { signature } : {});
