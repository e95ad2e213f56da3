import { getToolCalls } from "@pilcrow/core";
import { expect, it } from "vitest";
import { importFixture } from "./transcripts.ts";

const createUserLine = (content: unknown, overrides = {}) => ({
  type: "user",
  message: { role: "user", content },
  ...overrides,
});
const createReplyLine = (id: string, block: object, output_tokens = 1) => ({
  type: "assistant",
  message: {
    id,
    model: "claude",
    content: [block],
    usage: { input_tokens: 5, cache_read_input_tokens: 70, output_tokens },
  },
});
const createTextLine = (id: string, text: string) => createReplyLine(id, { type: "text", text });
const createToolUse = (id: string, name: string, input = {}) => ({ type: "tool_use", id, name, input });
const createResultLine = (tool_use_id: string, content: unknown) =>
  createUserLine([{ type: "tool_result", tool_use_id, content }]);
const buildTranscript = (...lines: object[]) =>
  lines.map((line, index) => ({
    uuid: `u${index + 1}`,
    parentUuid: index ? `u${index}` : null,
    cwd: "/theirs",
    ...line,
  }));

it("merges the lines of one reply, counts its usage once, and strips line numbers from a read", async () => {
  const read = "     1→one\n     2→  3→two\n    10\tten\n\n<system-reminder>\nBe careful.\n</system-reminder>\n";
  const { sent, log, info } = await importFixture(
    buildTranscript(
      createUserLine("go"),
      createReplyLine("m", createToolUse("a", "Read")),
      createResultLine("a", read),
      createReplyLine("m", createToolUse("b", "Bash"), 9),
      createResultLine("b", "1→x"),
    ),
  );
  expect(sent).toEqual(["go", "call a", "call b", "result a: one\n  3→two\nten", "result b: 1→x"]);
  expect([...log.entries({ types: ["assistant"] })]).toMatchObject([
    { stop: "toolUse", usage: { input: 5, cacheRead: 70, output: 9 } },
  ]);
  expect(info.cwd).toBe("/theirs");
});

it("converts calls to Pilcrow's tool names and parameters", async () => {
  const change = { old_string: "a", new_string: "b" };
  const edits = [{ oldText: "a", newText: "b" }];
  const cases = [
    ["Read", { file_path: "f", offset: 2 }, "read", { path: "f", offset: 2 }],
    ["Edit", { file_path: "f", ...change }, "edit", { path: "f", edits }],
    ["MultiEdit", { file_path: "f", edits: [change] }, "edit", { path: "f", edits }],
    ["Write", { file_path: "f", content: "c" }, "write", { path: "f", content: "c" }],
    ["Bash", { command: "ls", timeout: 5000, description: "d" }, "bash", { command: "ls", timeout: 5 }],
    ["Task", { prompt: "p" }, "Task", { prompt: "p" }],
  ] as const;
  const { log } = await importFixture(
    buildTranscript(
      createUserLine("go"),
      ...cases.map(([name, input]) => createReplyLine("m", createToolUse(name, name, input))),
    ),
  );
  const [step] = log.entries({ types: ["assistant"] });
  expect(getToolCalls(step!.parts).map(({ name, args }) => [name, args])).toEqual(cases.map((each) => each.slice(2)));
});

it("imports only user-authored text as prompts, including text queued mid-turn", async () => {
  const createQueueLine = (operation: string, content?: string) => ({ type: "queue-operation", operation, content });
  const { log, sent } = await importFixture(
    buildTranscript(
      createUserLine("<command-name>/clear</command-name>"),
      createUserLine("real"),
      createReplyLine("m", createToolUse("a", "Skill")),
      createUserLine("skill text", { isMeta: true }),
      createUserLine("a subagent's task", { isSidechain: true }),
      ...[
        createQueueLine("enqueue", "also this"),
        createResultLine("a", "ok"),
        createQueueLine("remove"),
        createQueueLine("enqueue", "next"),
        createQueueLine("dequeue"),
      ],
      createUserLine("next"),
    ),
  );
  expect(Array.from(log.entries({ types: ["user"] }), ({ text }) => text)).toEqual(["real", "also this", "next"]);
  expect(sent.slice(1)).toEqual(["real", "call a", "result a: ok", "skill text", "also this", "next"]);
});

it("turns a compaction into an edit and a summary", async () => {
  const boundary = {
    type: "system",
    subtype: "compact_boundary",
    compactMetadata: { trigger: "manual", preTokens: 900 },
  };
  const { sent, log } = await importFixture(
    buildTranscript(
      createUserLine("old"),
      createTextLine("m", "done"),
      boundary,
      createUserLine("The story.", { isCompactSummary: true }),
      createUserLine("new"),
    ),
  );
  expect(sent).toEqual([expect.stringMatching(/The story\.$/), "new"]);
  expect([log.get(3), log.get(4)]).toMatchObject([
    { reason: "manual", tokensBefore: 900 },
    { kind: "summary", overviewOf: 1 },
  ]);
});

it("follows a rewind to an earlier prompt", async () => {
  const { sent } = await importFixture(
    buildTranscript(
      createUserLine("one"),
      createTextLine("m1", "1"),
      createUserLine("wrong"),
      createTextLine("m2", "2"),
      createUserLine("right", { parentUuid: "u2" }),
    ),
  );
  expect(sent).toEqual(["one", "1", "right"]);
});

it("keeps each queued command once, and attributes only the user's to the user", async () => {
  const createAttachmentLine = (prompt: unknown, overrides = {}) => ({
    type: "attachment",
    attachment: { type: "queued_command", prompt, ...overrides },
  });
  const createQueueLine = (operation: string, content?: string) => ({ type: "queue-operation", operation, content });
  const { log, sent } = await importFixture(
    buildTranscript(
      createUserLine("go"),
      createReplyLine("m", createToolUse("a", "Bash")),
      ...[
        createQueueLine("enqueue", "use tabs"),
        createQueueLine("remove"),
        createResultLine("a", "ok"),
        createAttachmentLine("use tabs"),
      ],
      createAttachmentLine([{ type: "text", text: "and test it" }], {
        commandMode: "prompt",
        origin: { kind: "human" },
      }),
      createAttachmentLine("build finished", { commandMode: "task-notification" }),
      createTextLine("n", "done"),
    ),
  );
  expect(Array.from(log.entries({ types: ["user"] }), ({ text }) => text)).toEqual(["go", "use tabs", "and test it"]);
  expect(sent).toEqual(["go", "call a", "result a: ok", "use tabs", "and test it", "build finished", "done"]);
});
