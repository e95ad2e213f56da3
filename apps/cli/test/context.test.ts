import { getMessageText } from "@pilcrow/core";
import { scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import {
  createReadReplies,
  createSessionsFixture,
  runForJson,
  runSuccessfully,
  writeFiles,
} from "./sessions-fixture.ts";

it("prints what the provider received, before and after a change to the context", async () => {
  const fixture = await createSessionsFixture({
    window: 24_000,
    turn: scriptReplies(createReadReplies(1, 2, 3, 4, 5, 6)),
  });
  writeFiles(fixture, 6);
  await runSuccessfully(fixture, "-p", "Read them.", "--context-mode", "compact");
  const turns = fixture.requests.filter(({ purpose }) => purpose === "turn");
  expect(turns.at(-1)!.text).not.toContain("file 1, line 200");
  for (const [request, { body, tokens }] of [
    [3, turns[2]!],
    [-1, turns.at(-1)!],
  ] as const) {
    const sent = await runForJson(fixture, "context", "--request", `${request}`);
    const [system, ...wire] = body.messages;
    const getText = ({ content }: any) =>
      Array.isArray(content) ? content.map(({ text }) => text).join("\n") : content;
    const excludeAssistantMessages = ({ role }: any) => role !== "assistant";
    expect(sent).toMatchObject({ system: getText(system), tokens, isCounted: true });
    expect(sent.messages.map(({ role }: any) => role)).toEqual(wire.map(({ role }: any) => role));
    expect(sent.messages.filter(excludeAssistantMessages).map(getMessageText)).toEqual(
      wire.filter(excludeAssistantMessages).map(getText),
    );
  }
  expect(await runSuccessfully(fixture, "context", "--request", "2")).toMatch(
    /──── result of read ────\nfile 1, line 0/,
  );
  expect(await runSuccessfully(fixture, "context", "--request", "3", "--breakdown")).toMatch(
    /share\ncalls and results: read +2 /,
  );
  expect(await runSuccessfully(fixture, "context")).toContain("All done.");
  expect(await fixture.run(["context", "--request", "8"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("7 requests"),
  });
});
