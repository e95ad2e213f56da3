// Gemini requires a thought signature on the first call of each step.

export interface GeminiPayload {
  model: string;
  contents: { parts: { functionCall?: unknown; thoughtSignature?: string }[] }[];
}

/** Google documents this value for calls that another model made, or whose signature is lost. */
export const SIGNATURE_PLACEHOLDER = "skip_thought_signature_validator";
const UNSIGNED_MODEL_ID = /gemini-[12]\.|gemma/i;

export const requiresThoughtSignature = (modelId: string): boolean => !UNSIGNED_MODEL_ID.test(modelId);

/** Older steps get the placeholder too, so that the prefix stays the same when a turn ends. */
export function signCalls({ model, contents }: GeminiPayload, rejectedSignatures: ReadonlySet<string>): void {
  for (const { parts } of contents) {
    for (const part of parts) if (rejectedSignatures.has(part.thoughtSignature ?? "")) delete part.thoughtSignature;
    const firstCall = parts.find((part) => part.functionCall);
    if (firstCall && requiresThoughtSignature(model)) firstCall.thoughtSignature ??= SIGNATURE_PLACEHOLDER;
  }
}
