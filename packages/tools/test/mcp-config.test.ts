import { statSync } from "node:fs";
import { UsageError } from "@pilcrow/core";
import { expect, test } from "vitest";
import { loadServers } from "../src/mcp/config.ts";
import { addMcpServer, removeMcpServer } from "../src/mcp/edit-config.ts";
import { createTempDirectory } from "./workspace.ts";

const COMMENTED = [
  "\ufeff{",
  '\t"mcpServers": {',
  "\t\t// about a",
  '\t\t"a": { "command": "a" }, // beside a',
  "\t\t// about b",
  '\t\t"b": { "command": "b" }',
  "\t}",
  "}",
].join("\r\n");

const listServerNames = (file: string) => loadServers([file], expect.unreachable).map(({ name }) => name);

test("later files take precedence, and an invalid file is reported and skipped", () => {
  const { path } = createTempDirectory({
    first: COMMENTED,
    broken: "{\n oops",
    other: '{"servers": {}}',
    last: '{"mcpServers": {"a": {"command": "z"},}}',
  });
  const warnings: string[] = [];
  const entries = loadServers(["first", "broken", "other", "last"].map(path), (message) => warnings.push(message));
  expect(entries.map(({ config }) => config?.command)).toEqual(["z", "b"]);
  expect(warnings).toEqual([expect.stringContaining("broken:2"), expect.stringContaining('belong under "mcpServers"')]);
});

test("an unknown key is reported", () => {
  const { path } = createTempDirectory({
    file: '{"mcpServers": {"a": {"command": "a", "arg": ["b"], "description": "c"}}}',
  });
  const warnings: string[] = [];
  loadServers([path("file")], (message) => warnings.push(message));
  expect(warnings).toEqual([expect.stringContaining('mcpServers.a: ignoring the unknown key "arg"')]);
});

test("adding creates a private file", () => {
  const file = createTempDirectory().path("new/mcp.json");
  addMcpServer(file, "a", { command: "a", args: ["b"] });
  expect([listServerNames(file), statSync(file).mode & 0o777]).toEqual([["a"], 0o600]);
});

test.each(["a", "b", "c"])("adding, then removing %s, keeps comments, BOM and line ends", (name) => {
  const { path, get } = createTempDirectory({ file: COMMENTED });
  addMcpServer(path("file"), "c", { command: "c" });
  expect([removeMcpServer(path("file"), name), removeMcpServer(path("file"), name)]).toEqual([true, false]);
  expect(listServerNames(path("file"))).toEqual(["a", "b", "c"].filter((each) => each !== name));
  expect(get("file")).toMatch(/^\ufeff.*about a.*beside a.*about b/s);
  expect(get("file")).not.toMatch(/[^\r]\n|,\s*\}/);
});

test("an invalid entry or file leaves the file unchanged", () => {
  const { path, get } = createTempDirectory({ good: COMMENTED, broken: "{ oops" });
  expect(() => addMcpServer(path("good"), "c", {})).toThrow(UsageError);
  expect(() => addMcpServer(path("good"), "c d", { command: "c" })).toThrow(UsageError);
  expect(() => addMcpServer(path("broken"), "c", { command: "c" })).toThrow(UsageError);
  expect([get("good"), get("broken")]).toEqual([COMMENTED, "{ oops"]);
});
