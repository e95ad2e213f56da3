// Rules of chat-completions backends: reasoning fields on assistant messages, and alternating roles.
import type { ModelSpec } from "../spec.ts";
import { requiresThoughtSignature, SIGNATURE_PLACEHOLDER } from "./gemini.ts";

interface ChatMessage {
  role: string;
  content?: string | object[] | null;
  tool_calls?: { id: string; extra_content?: object }[];
  reasoning_content?: string;
  reasoning_details?: { type?: string; [field: string]: unknown }[];
}
export interface CompletionsPayload {
  messages: ChatMessage[];
}

/** The assistant message between tool results and a user message. */
const TOOL_RESULTS_ACKNOWLEDGEMENT = "(tool results received)";
const ALTERNATING_MODEL_ID = /[a-z]stral|mixtral|gemma/i;

function getCompatFlag({ compat }: ModelSpec, name: string): boolean | undefined {
  return (compat as Record<string, boolean | undefined> | undefined)?.[name];
}

/** The models whose server has rejected a request in this process because its roles did not alternate. */
const strictAlternationModels = new Set<string>();
const getModelKey = ({ baseUrl, id }: ModelSpec): string => `${baseUrl} ${id}`;

export function recordAlternationRejection(spec: ModelSpec): void {
  strictAlternationModels.add(getModelKey(spec));
}

/**
 * Returns true if requests for `spec` need `TOOL_RESULTS_ACKNOWLEDGEMENT`. Models imitate that text, so a server with an
 * unknown chat template receives it only after rejecting a request.
 */
export function requiresAcknowledgement(spec: ModelSpec): boolean {
  const isKnownStrict = spec.api === "mistral-conversations" || ALTERNATING_MODEL_ID.test(spec.id);
  return (
    getCompatFlag(spec, "requiresAssistantAfterToolResult") ??
    (isKnownStrict || strictAlternationModels.has(getModelKey(spec)))
  );
}

/**
 * Makes user messages alternate with assistant messages that have no tool calls, as Mistral and Gemma chat templates
 * require. Merging adjacent user messages adds no text, so that part applies to every server outside the catalog.
 */
export function alternateRoles(payload: CompletionsPayload, spec: ModelSpec): void {
  const addsAcknowledgement = requiresAcknowledgement(spec);
  if (!addsAcknowledgement && !(getCompatFlag(spec, "requiresAssistantAfterToolResult") ?? spec.custom)) return;
  const messages: ChatMessage[] = [];
  for (const message of payload.messages) {
    const previous = messages.at(-1);
    if (message.role === "user" && previous?.role === "user") {
      previous.content = [...listContentBlocks(previous), ...listContentBlocks(message)];
      continue;
    }
    if (addsAcknowledgement && message.role === "user" && previous?.role === "tool") {
      messages.push({ role: "assistant", content: TOOL_RESULTS_ACKNOWLEDGEMENT });
    }
    messages.push(message);
  }
  payload.messages = messages;
}

function listContentBlocks({ content }: ChatMessage): object[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
}

/** Adds the reasoning fields that the backend requires to the assistant messages whose thinking was dropped. */
export function addRequiredReasoning({ messages }: CompletionsPayload, spec: ModelSpec): void {
  const assistantMessages = messages.filter(({ role }) => role === "assistant");
  if (requiresReasoningContent(spec)) {
    for (const message of assistantMessages) message.reasoning_content ??= "";
  }
  if (!/gemini/i.test(spec.id) || !requiresThoughtSignature(spec.id)) return;
  const isGoogleEndpoint = URL.parse(spec.baseUrl)?.hostname.endsWith(".googleapis.com");
  for (const message of assistantMessages) {
    const firstCall = message.tool_calls?.[0];
    if (!firstCall || message.reasoning_details?.some(({ type }) => type === "reasoning.encrypted")) continue;
    if (isGoogleEndpoint) {
      firstCall.extra_content = { google: { thought_signature: SIGNATURE_PLACEHOLDER } };
    } else if (spec.custom || spec.provider === "openrouter") {
      const detail = { type: "reasoning.encrypted", id: firstCall.id, data: SIGNATURE_PLACEHOLDER };
      const details = message.reasoning_details ?? [];
      message.reasoning_details = [...details, { ...detail, format: "google-gemini-v1", index: 0 }];
    }
  }
}

/** Groq serves these models too, and rejects the field. */
function requiresReasoningContent(spec: ModelSpec): boolean {
  const { custom, reasoning, provider, id, baseUrl } = spec;
  const isKnownFamily = /deepseek|kimi|moonshot/i.test(`${provider} ${id} ${baseUrl}`);
  const isRequiredByDefault = isKnownFamily && !!(custom || reasoning) && !baseUrl.includes("api.groq.com");
  return getCompatFlag(spec, "requiresReasoningContentOnAssistantMessages") ?? isRequiredByDefault;
}
