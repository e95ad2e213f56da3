import {
  assertValidRequest,
  type Block,
  createCallBlock,
  createImageBlock,
  createResultBlock,
  createTextBlock,
} from "../transcript.ts";
import {
  createOpenAiError,
  createToolsBlock,
  formatDataLine,
  serializeArguments,
  splitIntoDeltas,
  type WireFormat,
  type WireJson,
} from "./format.ts";

export function createCompletionsFormat(): WireFormat {
  return {
    path: /^\/v1\/chat\/completions$/,
    basePath: "/v1",
    createErrorBody: createOpenAiError,
    formatOverflowMessage: (tokens, window) =>
      `This model's maximum context length is ${window} tokens. However, your messages resulted in ${tokens} tokens. Please reduce the length of the messages.`,

    parseRequest({ model, messages, tools = [] }) {
      if (/mistral/.test(model)) checkRoleAlternation(messages);
      return {
        tools: tools.map((tool: WireJson) => tool.function.name),
        blocks: [createToolsBlock(tools), ...messages.flatMap((message: WireJson) => toBlocks(message, model))],
      };
    },

    formatResponse({ serial, body, answer, usage }) {
      const formatChunk = (rest: object): string =>
        formatDataLine({ id: `chatcmpl-${serial}`, model: body.model, ...rest });
      const delta = (delta: object, finish_reason?: string): string =>
        formatChunk({ choices: [{ index: 0, delta, finish_reason }] });
      const calls = (answer.calls ?? []).map(([name, args], index) => ({
        index,
        id: `call_${serial}_${index}`,
        type: "function",
        function: { name, arguments: serializeArguments(args) },
      }));
      return {
        content: [
          ...splitIntoDeltas(answer.thinking, answer).map((text) => delta({ reasoning_content: text })),
          ...splitIntoDeltas(answer.text, answer).map((content) => delta({ content })),
          ...calls.map((call) => delta({ tool_calls: [call] })),
        ],
        ending: [
          delta({}, answer.finish ?? (calls.length ? "tool_calls" : "stop")),
          formatChunk({
            choices: [],
            usage: {
              prompt_tokens: usage.prompt,
              completion_tokens: usage.output,
              prompt_tokens_details: { cached_tokens: usage.cacheRead },
            },
          }),
          "data: [DONE]\n\n",
        ],
      };
    },
  };
}

/** Applies the rule of Mistral's chat template, which skips tool calls and results. */
function checkRoleAlternation(messages: WireJson[]): void {
  const turns = messages.filter(({ role, tool_calls }) => role === "user" || (role === "assistant" && !tool_calls));
  assertValidRequest(
    turns.every(({ role }, index) => (role === "user") === (index % 2 === 0)),
    "conversation roles must alternate user and assistant roles except for tool calls and results",
  );
}

function toBlocks(message: WireJson, model: string): Block[] {
  const { content, tool_calls: calls = [], reasoning_content: thinking } = message;
  const parts: WireJson[] = typeof content === "string" ? [{ text: content }] : (content ?? []);
  if (message.role === "tool")
    return [createResultBlock(message.tool_call_id, parts.map(({ text }) => text).join("\n"))];
  const role = message.role === "developer" ? "system" : message.role;
  assertValidRequest(parts.length || calls.length, `a message of the ${role} has neither content nor tool_calls`);
  assertValidRequest(
    !calls.length || thinking !== undefined || !/deepseek|kimi/i.test(model),
    "The `reasoning_content` in the thinking mode must be passed back to the API.",
  );
  assertValidRequest(
    !calls.length || !/gemini/.test(model) || message.reasoning_details?.[0]?.data,
    "Gemini models require OpenRouter reasoning details to be preserved in each request.",
  );
  return [
    ...(thinking ? [{ role, kind: "thinking", text: thinking }] : []),
    ...parts.map((part) => (part.image_url ? createImageBlock() : createTextBlock(role, part.text))),
    ...calls.map((call: WireJson) => {
      assertValidRequest(call.id?.length <= 40, `tool call id ${call.id} is longer than 40 characters`);
      return createCallBlock(call.id, call.function.name, call.function.arguments);
    }),
  ];
}
