// Applies each provider's constraints on an edited history to the request payload that pi-ai built.
import type { ModelSpec } from "../spec.ts";
import { type AnthropicPayload, placeBreakpoints } from "./anthropic.ts";
import { addRequiredReasoning, alternateRoles, type CompletionsPayload } from "./completions.ts";
import { type GeminiPayload, signCalls } from "./gemini.ts";
import { pairReasoning, type ResponsesPayload } from "./responses.ts";

export const isGemini = ({ api }: ModelSpec): boolean => api === "google-generative-ai" || api === "google-vertex";

export const usesChatMessages = ({ api }: ModelSpec): boolean =>
  api === "openai-completions" || api === "mistral-conversations";

export function applyRules(
  payload: unknown,
  spec: ModelSpec,
  breakpointTurns: number[],
  rejectedSignatures: ReadonlySet<string>,
): void {
  if (spec.api === "anthropic-messages") placeBreakpoints(payload as AnthropicPayload, breakpointTurns);
  else if (spec.api.endsWith("openai-responses")) pairReasoning(payload as ResponsesPayload);
  else if (isGemini(spec)) signCalls(payload as GeminiPayload, rejectedSignatures);
  else if (usesChatMessages(spec)) {
    alternateRoles(payload as CompletionsPayload, spec);
    if (spec.api === "openai-completions") addRequiredReasoning(payload as CompletionsPayload, spec);
  }
}
