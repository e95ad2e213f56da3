import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";

test.each([
  ["tools: Read, Grep, Glob, Bash(git log:*)", ["read", "grep", "find", "bash"], ["write", "ls"]],
  ["tools:\r\n  - Read\r\n  - WebFetch", ["read", "fetch"], ["write", "bash"]],
  ['tools: "*"\r\ndisallowedTools: Write, Edit', ["read", "bash"], ["write", "edit"]],
])("an agent in Claude Code's format with %j gets only those tools", async (fields, included, excluded) => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([{ calls: [["subagent", { prompt: "Find it.", agent: "Scout", access: "write" }]] }]),
    side: scriptReplies([{ calls: [["write", { path: "a.txt", content: "x" }]] }, { text: "Found." }]),
  });
  mkdirSync(fixture.file(".claude/agents"), { recursive: true });
  writeFileSync(
    fixture.file(".claude/agents/scout.md"),
    `\ufeff---\r\nname: scout\r\ndescription: Use when: searching\r\n${fields}\r\nmodel: inherit\r\n---\r\nYou scout.`,
  );
  const { stdout } = await fixture.run(["--approve", "-p", "Go.", "/agents"]);
  const childRequest = fixture.requests.find(({ purpose }) => purpose === "subagent")!;
  expect(childRequest.text).toContain("You scout.\n\nFind it.");
  expect(childRequest.tools).toEqual(expect.arrayContaining(included));
  expect(childRequest.tools.filter((name) => excluded.includes(name))).toEqual([]);
  expect(existsSync(fixture.file("a.txt"))).toBe(false);
  expect(stdout).toMatch(/#\d+ scout: Find it\./);
});
