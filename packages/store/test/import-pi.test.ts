import { loadViewAt } from "@pilcrow/core";
import { expect, it } from "vitest";
import { importFixture, pi } from "./transcripts.ts";

const { session, user, reply, call, result } = pi;
const matchSummary = (text: string) => expect.stringMatching(new RegExp(`moved to history.*\\n${text}$`, "s"));

it("preserves timestamps, usage, images and the name, and upgrades legacy edit arguments", async () => {
  const usage = { input: 1, output: 2, cacheRead: 3, cacheWrite: 4, cost: { total: 0.5 } };
  const { info, log, sent } = await importFixture(
    session(
      {
        ...user([
          { type: "text", text: "look" },
          { type: "image", mimeType: "image/png", data: "AA" },
        ]),
        timestamp: "2025-02-01T00:00:00Z",
      },
      reply([call("a", "edit", { path: "f", oldText: "x", newText: "y" })], { usage }),
      result("a", "ok"),
      { type: "session_info", name: "Named" },
    ),
  );
  expect(sent).toEqual(["look", "image", "call a", "result a: ok"]);
  expect(info).toMatchObject({ cwd: "/theirs", name: "Named", cost: 0.5, createdAt: Date.parse("2025-01-01") });
  expect(log.get(2)).toMatchObject({
    at: Date.parse("2025-02-01"),
    usage: { input: 1, output: 2, cacheRead: 3, cacheWrite: 4 },
    parts: [{ args: { path: "f", edits: [{ oldText: "x", newText: "y" }] } }],
  });
});

it("appends exactly one result directly after every call", async () => {
  const note = { type: "custom_message", content: "between" };
  const { sent } = await importFixture(
    session(
      user("go"),
      reply([call("a"), call("b"), call("a")]),
      note,
      result("a", "1"),
      result("a", "again"),
      user("stop"),
    ),
  );
  expect(sent).toEqual([
    ...["go", "call a", "call b", "result a: 1"],
    expect.stringMatching(/^result b: .*no result/),
    "between",
    expect.stringMatching(/again$/),
    "stop",
  ]);
});

it.each([
  [
    "by id",
    (entries: object[]) => session(...entries, { type: "compaction", summary: "Sum.", firstKeptEntryId: "n3" }),
  ],
  [
    "by position",
    (entries: object[]) => [
      { type: "session" },
      ...entries,
      { type: "compaction", summary: "Sum.", firstKeptEntryIndex: 3 },
    ],
  ],
])(
  "applies a compaction that identifies its first retained entry %s, and keeps the rest searchable",
  async (_, write) => {
    const { sent, log } = await importFixture(write([user("old needle"), reply("old"), user("new"), reply("kept")]));
    expect(sent).toEqual([matchSummary("Sum."), "new", "kept"]);
    expect([...log.search({ query: "needle" })]).toMatchObject([{ entry: { id: 1, window: 1 } }]);
    expect(loadViewAt(log).window.number).toBe(2);
  },
);

it("continues from the last branch, and retains the others in history", async () => {
  const { sent, log } = await importFixture(
    session(
      user("start"),
      reply("fine"),
      user("way A"),
      reply("did A"),
      { type: "compaction", summary: "Only A.", firstKeptEntryId: "n5" },
      { ...user("way B"), parentId: "n2" },
      reply("did B"),
      { type: "branch_summary", summary: "B failed.", parentId: "n4" },
    ),
  );
  expect(sent).toEqual(["start", "fine", "way A", "did A", expect.stringMatching(/B failed/)]);
  expect([...log.search({ query: "did B" })]).toHaveLength(1);
});

it("returns to a compacted branch as it was, and can start from a new root", async () => {
  const first = [user("a"), reply("b"), { type: "compaction", summary: "Sum.", firstKeptEntryId: "n3" }, user("c")];
  const root = { ...user("afresh"), parentId: null };
  expect((await importFixture(session(...first, root))).sent).toEqual(["afresh"]);
  expect((await importFixture(session(...first, root, { ...reply("d"), parentId: "n4" }))).sent).toEqual([
    matchSummary("Sum."),
    "c",
    "d",
  ]);
});

it("applies context edits, and omits shell commands excluded from the context", async () => {
  const createShellMessage = (command: string, excludeFromContext: boolean) => ({
    type: "message",
    message: { role: "bashExecution", command, output: "out", excludeFromContext },
  });
  const { sent } = await importFixture(
    session(
      ...[
        user("go"),
        reply([call("a"), call("b")]),
        result("a", "long"),
        result("b", "wrong"),
        createShellMessage("ls", false),
        createShellMessage("env", true),
      ],
      { type: "context_edit", targetId: "n3", replacement: { content: "short" } },
      { type: "context_edit", targetId: "n4", replacement: null },
    ),
  );
  expect(sent).toEqual(["go", "call a", "result a: short", "[The user ran: ls]\nout"]);
});

it("stores a huge output in full in the log, and truncated in the view", async () => {
  const huge = "line\n".repeat(100_000);
  const { log, sent } = await importFixture(session(user("go"), reply([call("a")]), result("a", huge)));
  expect(log.getFullText(3)).toBe(huge);
  expect(sent[2]).toContain("read_item {item: 3");
});

it("bounds the view of a long session that was never compacted, and leaves a snapshot", async () => {
  const entries = Array.from({ length: 12_000 }, (_, index) => (index % 2 ? reply : user)(`text ${index}.`));
  const { log, info, sent } = await importFixture(session(...entries));
  expect(sent.length).toBeLessThan(5002);
  expect(sent.at(-1)).toBe("text 11999.");
  expect(log.getFullText(1)).toBe("text 0.");
  expect(log.snapshot()?.through).toBe(info.entries);
});
