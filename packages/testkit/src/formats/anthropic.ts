import { randomUUID } from "node:crypto";
import {
  assertValidRequest,
  type Block,
  createCallBlock,
  createImageBlock,
  createResultBlock,
  createTextBlock,
  hashPrefix,
  hashText,
} from "../transcript.ts";
import {
  createToolsBlock,
  formatEvent,
  serializeArguments,
  splitIntoDeltas,
  type WireFormat,
  type WireJson,
} from "./format.ts";

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

export function createAnthropicFormat(): WireFormat {
  const salt = randomUUID();

  /**
   * Verifies the signatures in `blocks`, and returns a function that signs the next thinking block. A signature is
   * `digest.link`: the digest covers all earlier blocks except thinking, and the link is the previous block's digest.
   * Thinking can therefore be removed from the start or the end but not from the middle, and cannot be restored.
   */
  function verifySignatures(blocks: readonly Block[]): (text: string) => string {
    let prefix: string = salt;
    let previous = "";
    for (const block of blocks) {
      if (block.kind !== "thinking") {
        prefix = hashPrefix(prefix, block);
        continue;
      }
      const [digest = "", link] = (block.id ?? "").split(".");
      const valid = digest === hashText(prefix + block.text) && (!previous || link === previous);
      assertValidRequest(valid, "messages: Invalid `signature` in `thinking` block");
      previous = digest;
    }
    return (text) => `${hashText(prefix + text)}.${previous}`;
  }

  return {
    path: /^\/v1\/messages$/,
    basePath: "",
    explicitCache: true,
    createErrorBody: (status, message) => ({
      type: "error",
      error: { type: ERROR_TYPES[status] ?? "api_error", message },
    }),
    formatOverflowMessage: (tokens, window) => `prompt is too long: ${tokens} tokens > ${window} maximum`,

    parseRequest({ system = [], tools = [], messages, thinking, max_tokens }) {
      const budget = thinking?.budget_tokens;
      assertValidRequest(
        budget === undefined || budget >= 1024,
        "thinking.budget_tokens: Input should be at least 1024",
      );
      assertValidRequest(max_tokens > (budget ?? 0), "`max_tokens` must be greater than `thinking.budget_tokens`");
      const blocks: Block[] = [
        {
          ...createToolsBlock(tools.map((tool: WireJson) => ({ ...tool, cache_control: undefined }))),
          breakpoint: tools.some((tool: WireJson) => tool.cache_control),
        },
        ...[{ role: "system", content: system }, ...messages].flatMap(({ role, content }) => {
          const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
          assertValidRequest(parts.length || role === "system", "messages: all messages must have non-empty content");
          return parts.flatMap((part: WireJson) => {
            const [block, ...images] = toBlocks(part, role);
            return [{ ...block, breakpoint: !!part.cache_control }, ...images];
          });
        }),
      ];
      const breakpoints = blocks.filter((block) => block.breakpoint).length;
      assertValidRequest(
        breakpoints <= 4,
        `A maximum of 4 blocks with cache_control may be provided. Found ${breakpoints}.`,
      );
      const ids = blocks.filter(({ kind }) => kind === "call").map(({ id }) => id);
      assertValidRequest(new Set(ids).size === ids.length, "messages: `tool_use` ids must be unique");
      verifySignatures(blocks);
      return { blocks, tools: tools.map(({ name }: WireJson) => name) };
    },

    formatResponse({ serial, body, blocks, answer, usage }) {
      const { thinking, text, calls = [] } = answer;
      const counts = {
        input_tokens: usage.input,
        cache_read_input_tokens: usage.cacheRead,
        cache_creation_input_tokens: usage.cacheWrite,
      };
      const content = [
        formatEvent("message_start", { message: { id: `msg_${serial}`, model: body.model, usage: counts } }),
      ];
      let index = 0;
      const addBlock = (content_block: object, deltas: object[]): void => {
        content.push(
          formatEvent("content_block_start", { index, content_block }),
          ...deltas.map((delta) => formatEvent("content_block_delta", { index, delta })),
          formatEvent("content_block_stop", { index: index++ }),
        );
      };
      if (thinking) {
        addBlock({ type: "thinking", thinking: "" }, [
          ...splitIntoDeltas(thinking, answer).map((piece) => ({ type: "thinking_delta", thinking: piece })),
          { type: "signature_delta", signature: verifySignatures(blocks)(thinking) },
        ]);
      }
      if (text) {
        addBlock(
          { type: "text", text: "" },
          splitIntoDeltas(text, answer).map((piece) => ({ type: "text_delta", text: piece })),
        );
      }
      for (const [name, args] of calls) {
        addBlock({ type: "tool_use", id: `toolu_${salt.slice(0, 8)}_${serial}_${index}`, name, input: {} }, [
          { type: "input_json_delta", partial_json: serializeArguments(args) },
        ]);
      }
      const stop_reason = answer.finish === "length" ? "max_tokens" : calls.length ? "tool_use" : "end_turn";
      const last = formatEvent("message_delta", { delta: { stop_reason }, usage: { output_tokens: usage.output } });
      return { content, ending: [last, formatEvent("message_stop")] };
    },
  };
}

function toBlocks(part: WireJson, role: Block["role"]): Block[] {
  switch (part.type) {
    case "text":
      assertValidRequest(part.text.trim(), "messages: text content blocks must contain non-whitespace text");
      return [createTextBlock(role, part.text)];
    case "thinking":
      assertValidRequest(!part.cache_control, "thinking.cache_control: Extra inputs are not permitted");
      return [{ role, kind: "thinking", text: part.thinking, id: part.signature }];
    case "tool_use":
      assertValidRequest(/^[\w-]+$/.test(part.id), "tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'");
      return [createCallBlock(part.id, part.name, part.input)];
    case "tool_result": {
      const parts: WireJson[] = typeof part.content === "string" ? [{ text: part.content }] : part.content;
      const text = parts.flatMap((inner) => inner.text ?? []).join("\n");
      assertValidRequest(text || !part.is_error, "tool_result: content cannot be empty if `is_error` is true");
      return [
        createResultBlock(part.tool_use_id, text),
        ...parts.filter(({ type }) => type === "image").map(createImageBlock),
      ];
    }
    default:
      assertValidRequest(part.type === "image", `messages: unknown block type ${part.type}`);
      return [createImageBlock()];
  }
}
