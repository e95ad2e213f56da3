import { randomUUID } from "node:crypto";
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
  createToolsBlock,
  formatDataLine,
  serializeArguments,
  splitIntoDeltas,
  type WireFormat,
  type WireJson,
} from "./format.ts";

const PLACEHOLDERS = ["skip_thought_signature_validator", "context_engineering_is_the_way_to_go"];

export function createGeminiFormat(): WireFormat {
  const salt = randomUUID();
  const signCall = ({ name, args }: WireJson): string => hashText(salt + name + JSON.stringify(args));

  function checkSignatures(parts: WireJson[], inCurrentTurn: boolean): void {
    const calls = parts.filter((part) => part.functionCall);
    assertValidRequest(
      !inCurrentTurn || !calls.length || calls[0].thoughtSignature,
      "Function call is missing a thought_signature in functionCall parts.",
    );
    for (const { functionCall, thoughtSignature: signature } of calls) {
      assertValidRequest(
        !signature || [signCall(functionCall), ...PLACEHOLDERS].includes(signature),
        "Corrupted thought signature.",
      );
    }
  }

  return {
    path: /^\/v1beta\/models\/.+:streamGenerateContent$/,
    basePath: "/v1beta",
    createErrorBody: (code, message) => ({
      error: { code, message, status: code === 400 ? "INVALID_ARGUMENT" : "UNAVAILABLE" },
    }),
    formatOverflowMessage: (tokens, window) =>
      `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${window}).`,

    parseRequest({ systemInstruction, contents, tools = [] }) {
      const countParts = (content: WireJson, key: string) =>
        content?.parts.filter((part: WireJson) => part[key]).length ?? 0;
      const turnStart = contents.findLastIndex(
        (content: WireJson) => content.role === "user" && countParts(content, "text"),
      );
      const blocks = [createToolsBlock(tools), ...toBlocks(systemInstruction?.parts ?? [], "system")];
      for (const [index, content] of contents.entries()) {
        assertValidRequest(content.parts?.length, "contents.parts must not be empty.");
        assertValidRequest(
          countParts(content, "functionCall") === countParts(contents[index + 1], "functionResponse"),
          "Please ensure that the number of function response parts is equal to the number of function call parts of the function call turn.",
        );
        checkSignatures(content.parts, index > turnStart);
        blocks.push(...toBlocks(content.parts, content.role === "model" ? "assistant" : "user"));
      }
      return {
        blocks,
        tools: tools.flatMap((tool: WireJson) => tool.functionDeclarations).map(({ name }: WireJson) => name),
      };
    },

    formatResponse({ answer, usage }) {
      const formatChunk = (parts: object[], finishReason?: string, usageMetadata?: object): string =>
        formatDataLine({ candidates: [{ content: { role: "model", parts }, finishReason }], usageMetadata });
      const calls = (answer.calls ?? []).map(([name, args], index) => {
        const functionCall = { name, args: JSON.parse(serializeArguments(args)) };
        return { functionCall, thoughtSignature: index ? undefined : signCall(functionCall) };
      });
      const parts = [
        ...splitIntoDeltas(answer.thinking, answer).map((text) => ({ text, thought: true })),
        ...splitIntoDeltas(answer.text, answer).map((text) => ({ text })),
        ...calls,
      ];
      const counts = {
        promptTokenCount: usage.prompt,
        cachedContentTokenCount: usage.cacheRead,
        candidatesTokenCount: usage.output,
      };
      return {
        content: parts.map((part) => formatChunk([part])),
        ending: [formatChunk([], answer.finish === "length" ? "MAX_TOKENS" : "STOP", counts)],
      };
    },
  };
}

/** Converts `parts` to blocks. Calls and responses are paired by name and index. */
function toBlocks(parts: WireJson[], role: Block["role"]): Block[] {
  let index = 0;
  return parts.flatMap(({ text, thought, functionCall: call, functionResponse: result }): Block[] => {
    if (call) return [createCallBlock(`${call.name}#${index++}`, call.name, call.args)];
    if (result) {
      const output = Object.values(result.response).join("\n");
      return [createResultBlock(`${result.name}#${index++}`, output), ...(result.parts ?? []).map(createImageBlock)];
    }
    if (text === undefined) return [createImageBlock()];
    return [thought ? { role, kind: "thinking", text } : createTextBlock(role, text)];
  });
}
