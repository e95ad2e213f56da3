import { getAssistantText } from "@pilcrow/core";
import { formatSseEvents, startHttpServer } from "@pilcrow/testkit";
import { describe, expect, test } from "vitest";
import { ThinkTagSplitter } from "../src/think-tags.ts";
import { connectModel } from "./helpers.ts";

/** Streams `deltas` and `usage` from a chat-completions server, and returns the reply and its events. */
async function streamDeltas(deltas: object[], usage?: object) {
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ delta }] })),
    { choices: [{ finish_reason: "stop" }], usage },
  ];
  await using origin = await startHttpServer((_, response) => response.end(formatSseEvents(chunks)));
  const { sendMessages, events } = await connectModel("openai-completions", [], { provider: { baseUrl: origin.url } });
  return { reply: await sendMessages(), events };
}

describe("parallel calls", () => {
  const [A, B] = ['{"path":"a"}', '{"path":"b"}'];
  const buildHeader = (fields: object, args: unknown = "") => ({
    ...fields,
    function: { name: "read", arguments: args },
  });
  const buildFragment = (fields: object, args: string) => ({ ...fields, function: { arguments: args } });

  test.each([
    ["a shared index", [buildHeader({ index: 0, id: "x" }, A), buildHeader({ index: 0, id: "y" }, B)]],
    ["no index", [buildHeader({ id: "x" }), buildFragment({}, A), buildHeader({ id: "y" }), buildFragment({}, B)]],
    ["no index or id", [buildHeader({}, A), buildHeader({}, B)]],
    ["a shared id", [buildHeader({ index: 0, id: "x" }, A), buildHeader({ index: 1, id: "x" }, B)]],
    [
      "a shared index and id",
      [A, B].flatMap((args) => [buildHeader({ index: 0, id: "x" }), buildFragment({ index: 0 }, args)]),
    ],
    [
      "interleaved fragments",
      [
        buildHeader({ index: 0, id: "x" }, '{"path":'),
        buildHeader({ index: 0, id: "y" }, '{"path":'),
        buildFragment({ index: 0, id: "x" }, '"a"}'),
        buildFragment({ index: 0, id: "y" }, '"b"}'),
      ],
    ],
    [
      "a name and a new id in every fragment",
      [
        buildHeader({ index: 0, id: "x" }, '{"path":'),
        buildHeader({ index: 0, id: "y" }, '"a"}'),
        buildHeader({ index: 1 }, B),
      ],
    ],
    ["arguments as objects", [buildHeader({}, { path: "a" }), buildHeader({}, { path: "b" })]],
  ])("are separated with %s", async (_, callDeltas) => {
    const { reply } = await streamDeltas(callDeltas.map((delta) => ({ tool_calls: [delta] })));
    expect(reply.parts).toMatchObject([
      { name: "read", args: { path: "a" } },
      { name: "read", args: { path: "b" } },
    ]);
  });
});

describe("think tags", () => {
  test.each([
    "<think>\nHidden.\n</think>\n\nDone.",
    "\n<thinking>Hidden.</thinking>Done.",
    "[THINK]Hidden.[/THINK]Done.",
    "Done.\n<think>Hidden.</think>",
  ])("%j streams and is stored as reasoning", async (text) => {
    const { reply, events } = await streamDeltas([...text].map((content) => ({ content })));
    expect([reply.parts[0], getAssistantText(reply.parts).trim()]).toEqual([
      { type: "thinking", text: "Hidden." },
      "Done.",
    ]);
    const streamedText = events.map((event) => (event.type === "delta" && event.kind === "text" ? event.text : ""));
    expect(streamedText.join("").trim()).toBe("Done.");
  });

  test("text before a closing tag that has no opening tag is reasoning", async () => {
    const { reply } = await streamDeltas([{ content: "Hidden.\n</think>\n\nDone." }]);
    expect(getAssistantText(reply.parts)).toBe("Done.");
  });

  test.each(["<think>Hidden.</think>", "<think>Hidden."])("%j is an empty reply", async (content) => {
    expect((await streamDeltas([{ content }])).reply).toMatchObject({ stop: "error", cause: "empty" });
  });

  test.each([
    "Strip `<think>` and `</think>`.",
    "The parser drops <think> and </think> tags.",
    "It stops at </think> only.",
    "```\n<think>\nx\n</think>\n```\n\n  <th",
  ])("%j is unchanged", async (content) => {
    expect((await streamDeltas([{ content }])).reply.parts).toEqual([{ type: "text", text: content }]);
    const splitter = new ThinkTagSplitter();
    const segments = [...[...content].flatMap((character) => splitter.push(character)), ...splitter.flush()];
    expect(segments.map(({ text }) => text).join("")).toBe(content);
  });
});

describe("a tool call as text", () => {
  const CALL = '{"name": "read", "arguments": {"path": "a"}}';

  test.each([
    "Reading.\n<tool_call>\n<function=read>\n<parameter=path>\na\n</parameter>\n</function>\n</tool_call>",
    `Reading. <tool_call>${CALL}</tool_call>`,
    `<tool_response>${CALL}</tool_response>`,
    `<tool_call>\n${CALL}\n</tool_call>\nThe file has been read.`,
    "<tool_call>read\n<arg_key>path</arg_key><arg_value>a</arg_value></tool_call>",
    '<function_calls>\n<invoke name="read">\n<parameter name="path">a</parameter>\n</invoke>\n</function_calls>',
    "<read>\n<path>a</path>\n</read>",
    `[TOOL_CALLS][${CALL}]`,
    '[TOOL_CALLS]read[ARGS]{"path": "a"}',
    CALL,
    `${CALL}\n${CALL}`,
    `I'll read it: ${CALL}`,
    `Reading the file.\n\`\`\`json\n${CALL}\n\`\`\``,
    `Let me read it.\n\`\`\`json\n${CALL}\n\`\`\`\nThen I will fix it.`,
    `{"type": "function", "function": ${CALL}}`,
    '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>read\n```json\n{"path": "a"}\n```<｜tool▁call▁end｜>',
    '<|tool_calls_section_begin|><|tool_call_begin|>functions.read:0<|tool_call_argument_begin|>{"path": "a"}<|tool_call_end|>',
    '<|channel|>commentary to=functions.read<|message|>{"path": "a"}',
  ])("%j is a failure", async (content) => {
    expect((await streamDeltas([{ content }])).reply).toMatchObject({ stop: "error", cause: "textToolCall" });
  });

  test.each([
    "The parser now handles `<tool_call>` and `[TOOL_CALLS]`.",
    "Qwen wraps calls in <tool_call> tags, and Mistral starts them with [TOOL_CALLS].",
    `Hermes models emit <tool_call>${CALL}</tool_call> when they call a tool.`,
    `A call looks like this:\n\`\`\`xml\n<tool_call>\n${CALL}\n</tool_call>\n\`\`\``,
    `The fixture contains:\n\`\`\`json\n${CALL}\n\`\`\`\nThe test passes.`,
    '{"name": "pilcrow", "arguments": []}',
    '{"name": "read", "description": "Reads.", "parameters": {}}',
  ])("%j is an answer", async (content) => {
    expect((await streamDeltas([{ content }])).reply.stop).toBe("stop");
  });
});

describe("usage", () => {
  test.each([
    [{ prompt_tokens: "1500", completion_tokens: "12" }, 1500, 12],
    [{ prompt_tokens: 1500.4, completion_tokens: -3 }, 1500, 0],
    [{ prompt_tokens: "many", completion_tokens: {} }, 0, 0],
    [{ prompt_tokens: 1e300, completion_tokens: 12 }, 0, 12],
  ])("%j is stored as non-negative integers", async (usage, input, output) => {
    const { reply } = await streamDeltas([{ content: "Done." }], usage);
    expect(reply.usage).toMatchObject({ input, output, cacheRead: 0, cacheWrite: 0, reasoning: 0 });
    expect(reply.usage.cost).toBeGreaterThan(0);
    expect(reply.usage.cost).toBeLessThan(0.01);
  });
});
