import { randomUUID } from "node:crypto";
import { RecentKeySet } from "../recent.ts";
import {
  assertValidRequest,
  type Block,
  createCallBlock,
  createImageBlock,
  createResultBlock,
  createTextBlock,
  hashText,
} from "../transcript.ts";
import {
  createOpenAiError,
  createToolsBlock,
  formatEvent,
  serializeArguments,
  splitIntoDeltas,
  type WireFormat,
  type WireJson,
} from "./format.ts";

/** The id of an item that followed reasoning names that reasoning: `fc_r7_0` belongs to `rs_7`. */
const getReasoningSerial = (item: WireJson): string | undefined => /^(?:fc|msg)_r(\d+)_/.exec(item?.id ?? "")?.[1];

export function createResponsesFormat(): WireFormat {
  const salt = randomUUID();
  const encrypt = (id: string): string => hashText(salt + id);
  const assistantTextHashes = new RecentKeySet();

  function toBlocks(item: WireJson, index: number, input: WireJson[]): Block[] {
    if (item.type === "reasoning") {
      assertValidRequest(
        item.encrypted_content,
        `Item with id '${item.id}' not found. Items are not persisted when store is false.`,
      );
      assertValidRequest(
        item.encrypted_content === encrypt(item.id),
        `The encrypted content for item ${item.id} could not be verified.`,
      );
      assertValidRequest(
        `rs_${getReasoningSerial(input[index + 1])}` === item.id,
        `Item '${item.id}' of type 'reasoning' was provided without its required following item.`,
      );
      return [{ role: "assistant", kind: "thinking", text: item.summary.map(({ text }: WireJson) => text).join("\n") }];
    }
    const requiredSerial = getReasoningSerial(item);
    assertValidRequest(
      !requiredSerial ||
        input.findLast(({ type }, itemIndex) => itemIndex < index && type === "reasoning")?.id ===
          `rs_${requiredSerial}`,
      `Item '${item.id}' of type '${item.type}' was provided without its required 'reasoning' item: 'rs_${requiredSerial}'.`,
    );
    if (item.type === "function_call") {
      assertValidRequest(item.call_id?.length <= 64, `call_id ${item.call_id} is longer than 64 characters`);
      return [createCallBlock(item.call_id, item.name, item.arguments)];
    }
    const content = item.output ?? item.content ?? [];
    const parts: WireJson[] = typeof content === "string" ? [{ text: content }] : content;
    const images = parts.filter((part) => part.image_url).map(createImageBlock);
    const text = parts.flatMap((part) => part.text ?? []).join("\n");
    if (item.type === "function_call_output") return [createResultBlock(item.call_id, text), ...images];
    // Newer models take tools and changes of effort as items.
    if (!item.role || item.type === "additional_tools") return [];
    assertValidRequest(
      item.role !== "assistant" || item.phase || !assistantTextHashes.has(hashText(text)),
      "an assistant message has lost its phase",
    );
    return [createTextBlock(item.role === "developer" ? "system" : item.role, text), ...images];
  }

  return {
    path: /^\/v1\/responses$/,
    basePath: "/v1",
    createErrorBody: createOpenAiError,
    formatOverflowMessage: () =>
      "Your input exceeds the context window of this model. Please adjust your input and try again.",

    parseRequest({ input, tools: declared = [], max_output_tokens = Infinity }) {
      assertValidRequest(max_output_tokens >= 16, "Invalid 'max_output_tokens': expected a value >= 16.");
      const tools = [...declared, ...input.flatMap((item: WireJson) => item.tools ?? [])];
      return { tools: tools.map(({ name }) => name), blocks: [createToolsBlock(tools), ...input.flatMap(toBlocks)] };
    },

    formatResponse({ serial, body, answer, usage }) {
      const { thinking, text, calls = [] } = answer;
      const tag = thinking ? `r${serial}` : serial;
      const content = [formatEvent("response.created", { response: { id: `resp_${serial}` } })];
      const output: object[] = [];
      const addItem = (start: object, deltaType: string, deltas: string[], rest: object): void => {
        const output_index = output.push({ ...start, ...rest }) - 1;
        content.push(
          formatEvent("response.output_item.added", { output_index, item: start }),
          ...deltas.map((delta) => formatEvent(`response.${deltaType}.delta`, { output_index, delta })),
          formatEvent("response.output_item.done", { output_index, item: output[output_index] }),
        );
      };
      if (thinking) {
        const id = `rs_${serial}`;
        addItem({ type: "reasoning", id }, "reasoning_summary_text", splitIntoDeltas(thinking, answer), {
          summary: [{ type: "summary_text", text: thinking }],
          encrypted_content: body.include?.includes("reasoning.encrypted_content") ? encrypt(id) : undefined,
        });
      }
      if (text) {
        assistantTextHashes.add(hashText(text));
        const phase = calls.length ? "commentary" : "final_answer";
        addItem(
          { type: "message", id: `msg_${tag}_0`, role: "assistant", phase },
          "output_text",
          splitIntoDeltas(text, answer),
          {
            content: [{ type: "output_text", text }],
          },
        );
      }
      for (const [index, [name, args]] of calls.entries()) {
        const start = { type: "function_call", id: `fc_${tag}_${index}`, call_id: `call_${serial}_${index}`, name };
        addItem(start, "function_call_arguments", [serializeArguments(args)], { arguments: serializeArguments(args) });
      }
      const status = answer.finish === "length" ? "incomplete" : "completed";
      const response = {
        id: `resp_${serial}`,
        status,
        output,
        incomplete_details: status === "incomplete" ? { reason: "max_output_tokens" } : null,
        usage: {
          input_tokens: usage.prompt,
          output_tokens: usage.output,
          input_tokens_details: { cached_tokens: usage.cacheRead },
        },
      };
      return { content, ending: [formatEvent(`response.${status}`, { response })] };
    },
  };
}
