// Token estimates before calibration. They use bytes, which correlate with tokens across scripts better than characters.
import type { Image, Part, ToolCall } from "../log/schema.ts";
import { getByteLength } from "../text.ts";
import { sum } from "../usage.ts";

export const BYTES_PER_TOKEN = 3.5;
const MESSAGE_OVERHEAD = 4;
const CALL_OVERHEAD = 8;
export const IMAGE_TOKENS = 1600;

export const estimateText = (text: string): number => Math.ceil(getByteLength(text) / BYTES_PER_TOKEN);

export function estimateMessage(text: string, images?: readonly Image[], density = 1): number {
  return MESSAGE_OVERHEAD + Math.ceil(estimateText(text) * density) + IMAGE_TOKENS * (images?.length ?? 0);
}

export const estimateCall = (call: ToolCall): number => CALL_OVERHEAD + estimateText(JSON.stringify(call.args));

export function estimateParts(parts: readonly Part[]): number {
  return (
    MESSAGE_OVERHEAD + sum(parts.map((part) => (part.type === "call" ? estimateCall(part) : estimateText(part.text))))
  );
}
