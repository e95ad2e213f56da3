import { getToolCalls } from "@pilcrow/core";
import { expect, test } from "vitest";
import { importFixture } from "./transcripts.ts";

const header = { type: "session_meta", timestamp: "2026-01-01T00:00:00Z", payload: { cwd: "/theirs" } };
const createItem = (payload: object) => ({ type: "response_item", payload });
const createEvent = (payload: object) => ({ type: "event_msg", payload });
const createMessage = (role: string, text: string) =>
  createItem({ type: "message", role, content: [{ type: "input_text", text }] });
const createCall = (id: string, name: string, args: object) =>
  createItem({ type: "function_call", call_id: id, name, arguments: JSON.stringify(args) });
const createOutput = (id: string, output: string) => createItem({ type: "function_call_output", call_id: id, output });
const PATCH = `*** Begin Patch
*** Add File: new.txt
+one
*** Update File: old.txt
*** Move to: moved file.txt
@@ function
 same
-before
+after
@@
-removed
*** End of File
*** Delete File: stale.txt
*** End Patch`;

test("a reply's items become one step with its usage, and Codex's own setup is omitted", async () => {
  const usage = createEvent({
    type: "token_count",
    info: {
      total_token_usage: { total_tokens: 110 },
      last_token_usage: { input_tokens: 100, cached_input_tokens: 60, output_tokens: 10 },
    },
  });
  const { sent, log, info, problems } = await importFixture([
    header,
    { type: "turn_context", payload: { model: "gpt-x" } },
    createMessage("developer", "sandbox rules"),
    createMessage("user", "<environment_context>zsh</environment_context>"),
    createMessage("user", "list"),
    createMessage("assistant", "Looking."),
    createCall("a", "exec_command", { cmd: "ls", workdir: "/theirs" }),
    createCall("b", "shell", { command: ["bash", "-lc", "false"] }),
    usage,
    createOutput("a", "Chunk ID: 1f\nWall time: 0.1 seconds\nProcess exited with code 0\nOutput:\nfile"),
    createOutput("b", "Exit code: 1\nWall time: 0 seconds\nOutput:\nno"),
    createMessage("assistant", "One file."),
    usage,
    createEvent({ type: "thread_name_updated", thread_name: "Listing" }),
  ]);
  expect(problems).toEqual([]);
  expect(info).toMatchObject({ cwd: "/theirs", name: "Listing" });
  expect(sent).toEqual([
    "list",
    "Looking.",
    "call a",
    "call b",
    "result a: file",
    "result b: no\n[Exit code 1]",
    "One file.",
  ]);
  expect([...log.entries({ types: ["assistant"] })]).toMatchObject([
    { origin: { model: "gpt-x" }, usage: { input: 40, cacheRead: 60, output: 10 } },
    { usage: { input: 0 } },
  ]);
});

test.for([
  ["a custom tool", createItem({ type: "custom_tool_call", call_id: "p", name: "apply_patch", input: PATCH })],
  ["an argument vector", createCall("p", "shell", { command: ["apply_patch", PATCH] })],
  ["a here-document", createCall("p", "exec_command", { cmd: `apply_patch <<'PATCH'\n${PATCH}\nPATCH` })],
] as const)("apply_patch as %s becomes a call for each file", async ([, call]) => {
  const output = JSON.stringify({ output: "Success.", metadata: { exit_code: 0 } });
  const { log } = await importFixture([header, createMessage("user", "patch"), call, createOutput("p", output)]);
  const [reply] = log.entries({ types: ["assistant"] });
  expect(getToolCalls(reply!.parts).map(({ name, args }) => [name, args])).toEqual([
    ["write", { path: "new.txt", content: "one\n" }],
    [
      "edit",
      {
        path: "old.txt",
        edits: [
          { oldText: "same\nbefore\n", newText: "same\nafter\n" },
          { oldText: "removed\n", newText: "" },
        ],
      },
    ],
    ["bash", { command: "mv old.txt 'moved file.txt'" }],
    ["bash", { command: "rm stale.txt" }],
  ]);
  expect([...log.entries({ types: ["result"] })].map(({ text }) => text)).toEqual(Array(4).fill("Success."));
});

test("a compaction and a rollback change the context", async () => {
  const { sent } = await importFixture([
    header,
    ...["first", "second"].flatMap((text) => [
      createMessage("user", text),
      createMessage("assistant", `${text} answer`),
    ]),
    { type: "compacted", payload: { message: "The summary." } },
    createMessage("user", "withdrawn"),
    createMessage("assistant", "withdrawn answer"),
    createEvent({ type: "thread_rolled_back", num_turns: 1 }),
    createMessage("user", "last"),
  ]);
  expect(sent.join("\n")).toContain("The summary.");
  expect(sent.join("\n")).not.toMatch(/first answer|withdrawn/);
  expect(sent.at(-1)).toBe("last");
});
