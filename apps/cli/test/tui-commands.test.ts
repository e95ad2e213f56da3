import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type CliFixture, createCliFixture, type FakeReply, type Responder, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { openTerminal } from "./tui-terminal.ts";

const getLastTurn = (fixture: CliFixture) => fixture.requests.findLast(({ purpose }) => purpose === "turn")!;
const createReadReply = (path: string): FakeReply => ({ calls: [["read", { path }]] });
const createTextReplies: Responder = ({ fresh }) => ({ text: `Answer to ${/\w+$/.exec(fresh)}.` });

function writeFiles(fixture: CliFixture) {
  for (const name of ["a", "b", "c"])
    writeFileSync(fixture.file(`${name}.txt`), `${"filler words here\n".repeat(750)}needle-${name}`);
}

test("the context can be seen, pinned, compacted, edited, searched and restored", async () => {
  const summarised = Promise.withResolvers<void>();
  await using fixture = await createCliFixture({
    turn: scriptReplies([
      createReadReply("a.txt"),
      createReadReply("b.txt"),
      createReadReply("c.txt"),
      { text: "Read them." },
    ]),
    side: () => summarised.promise.then(() => ({ text: `## Goal\n${"A rough account. ".repeat(30)}` })),
  });
  writeFiles(fixture);
  writeFileSync(fixture.file("AGENTS.md"), "Be kind.");
  using terminal = openTerminal(fixture, ["go"], { env: { EDITOR: "sed -i s/rough/polished/" } });
  await terminal.waitForAnswer("Read them.");
  await terminal.submitText("/mode compact");
  await terminal.waitForAnswer("The mode is compact");
  await terminal.submitText("/budget 20k");
  await terminal.waitForText(/compact · window 1 · .*\/20k/);
  await terminal.submitText("/context");
  await terminal.waitForText(/tool: read ×3 +12k[\s\S]*project instructions[\s\S]*a\.txt[\s\S]*last 4 requests/);
  await terminal.submitText("/pin Never use tabs.");
  await terminal.waitForText("Pinned as standing instruction");

  await terminal.submitText("/compact");
  await terminal.waitForText("Compacting");
  await terminal.submitText("typed meanwhile");
  summarised.resolve();
  await terminal.waitForText(/you asked\)\s+❯ typed meanwhile\s+All done/);
  await terminal.waitForIdle();
  expect(getLastTurn(fixture).text).toContain("Never use tabs.");
  expect(getLastTurn(fixture).text).not.toContain("needle-a");

  await terminal.submitText("/summary");
  await terminal.waitForText("Edit it in $EDITOR");
  terminal.pressKeys("Down", "Enter");
  await terminal.waitForText("rewrote summary");
  await terminal.submitText("/history needle-a");
  await terminal.waitForText(/❯ needle-a +#\d+ · read · window 1/);
  terminal.pressKeys("Enter");
  await terminal.waitForText("Bring it back");
  terminal.pressKeys("Down", "Enter");
  await terminal.waitForText("Added to the context");
  await terminal.submitText("/unpin");
  await terminal.waitForText("❯ instruction: Never use tabs.");
  terminal.pressKeys("Enter");
  await terminal.waitForText("withdrew instruction");
  await terminal.submitText("/drop typed meanwhile");
  await terminal.waitForText("❯ you: typed meanwhile");
  terminal.pressKeys("Enter");
  await terminal.waitForText(/dropped item \d+ \("typed meanwhile"\)/);
  await terminal.submitText("/undo-context");
  await terminal.waitForText('undid "dropped item');
  await terminal.submitText("next");
  await terminal.waitForText(/❯ next\s+All done/);
  expect(getLastTurn(fixture).text).toMatch(/A polished account[\s\S]*\ntyped meanwhile[\s\S]*needle-a/);
  expect(getLastTurn(fixture).text).not.toContain("Never use tabs.");
});

test("in graph mode, /context shows the chunks, their dependencies and their stripping levels", async () => {
  const createStartCall = (name: string, dependencies?: string[]) => [
    "delimiter",
    { action: "start", name, type: dependencies ? "act" : "expl", dependencies },
  ];
  const createExploreReply = (name: string) => ({
    calls: [
      createStartCall(name),
      ["read", { path: `${name}.txt` }],
      ["delimiter", { action: "end", description: "Filler." }],
    ],
  });
  const replies = [
    createExploreReply("a"),
    createExploreReply("b"),
    createExploreReply("c"),
    { calls: [createStartCall("fix", ["c"])] },
  ] as FakeReply[];
  await using fixture = await createCliFixture({ turn: scriptReplies(replies) });
  writeFiles(fixture);
  using terminal = openTerminal(fixture, ["--context-mode", "graph", "--context-budget", "13k", "go", "/context"]);
  await terminal.waitForText(
    /over budget[\s\S]*Chunks\s+. a +expl .*(evicted|stripped)[\s\S]*● fix +act .* open\s+└ needs c/,
  );
});

test("notes can be written and read", async () => {
  await using fixture = await createCliFixture({ turn: createTextReplies });
  using terminal = openTerminal(fixture, ["/notes plan.md"], { env: { EDITOR: "echo First the parser. >" } });
  await terminal.waitForText("Create plan.md?");
  terminal.pressKeys("Down", "Enter");
  await terminal.waitForText("Saved plan.md.");
  await terminal.submitText("/notes");
  await terminal.waitForText(/❯ plan\.md +1 line · First the parser\./);
});

test("sessions are named, branched, forked, exported, closed and resumed", async () => {
  await using fixture = await createCliFixture({ turn: createTextReplies });
  {
    using terminal = openTerminal(fixture, ["apples", "pears", "/name fruit", "/tree"]);
    await terminal.waitForText(/Go back to which message\?[\s\S]*❯ pears/);
    terminal.pressKeys("Enter");
    await terminal.waitForText(/went back[\s\S]*┃ pears/);
    terminal.pressKeys("C-u");
    await terminal.submitText("plums");
    await terminal.waitForAnswer("Answer to plums.");
    expect(getLastTurn(fixture).text).toContain("Answer to apples.");
    expect(getLastTurn(fixture).text).not.toContain("pears");
    await terminal.submitText("/export talk.md");
    await terminal.waitForAnswer("Wrote ");
    expect(readFileSync(fixture.file("talk.md"), "utf8")).toContain("Answer to plums.");
    await terminal.submitText("/fork");
    await terminal.waitForText(/forked from[\s\S]*┃ Ask anything/);
    await terminal.submitText("figs");
    await terminal.waitForAnswer("Answer to figs.");
    await terminal.submitText("/new");
    await terminal.waitUntil(() => terminal.countText("¶ Pilcrow") === 3);
    await terminal.submitText("leeks");
    await terminal.waitForAnswer("Answer to leeks.");
    expect(getLastTurn(fixture).text).not.toContain("apples");
    await terminal.submitText("/resume fruit");
    await terminal.waitForText(/session fruit[\s\S]*┃ Ask anything/);
    await terminal.submitText("/session");
    await terminal.waitForText(/name +fruit[\s\S]*3 requests/);
    await terminal.submitText("/quit");
    await terminal.waitForText("exit 0 restored");
  }
  using picker = openTerminal(fixture, ["-r"]);
  await picker.waitForText("Continue a session");
  picker.typeText("leek");
  await picker.waitForText("❯ leeks");
  picker.pressKeys("Enter");
  await picker.waitForText(/Answer to leeks\.\s+┃ Ask anything/);
});

test("the model and thinking level change, and mistakes are explained", async () => {
  await using fixture = await createCliFixture({ turn: createTextReplies });
  const file = join(fixture.home, "models.json");
  const config = JSON.parse(readFileSync(file, "utf8"));
  config.providers.fake.models.push({ ...config.providers.fake.models[0], id: "other" });
  writeFileSync(file, JSON.stringify(config));
  using terminal = openTerminal(fixture, ["/nonsense", "/model oth"]);
  await terminal.waitForText(/no command \/nonsense[\s\S]*❯ fake\/other/);
  terminal.pressKeys("Enter");
  await terminal.waitForAnswer("The model is fake/other");
  await terminal.submitText("/thinking high");
  await terminal.waitForText("fake/other:high");
  await terminal.submitText("/etc/hosts");
  await terminal.waitForText("Answer to hosts.");
  expect(getLastTurn(fixture).body).toMatchObject({ model: "other", reasoning_effort: "high" });
  expect(JSON.parse(readFileSync(join(fixture.home, "settings.json"), "utf8")).defaultModel).toBe("fake/other");
  terminal.typeText("/budget lots\r");
  await terminal.waitForText(/"lots" is not a number of tokens[\s\S]*┃ \/budget lots/);
});

test("skills, templates, /memory and /mcp are commands too, and /export rejects an invalid file name", async () => {
  await using fixture = await createCliFixture({ turn: createTextReplies });
  mkdirSync(join(fixture.home, "skills/release"), { recursive: true });
  mkdirSync(join(fixture.home, "prompts"));
  writeFileSync(join(fixture.home, "skills/release/SKILL.md"), "---\ndescription: Cut a release\n---\nTag it first.");
  writeFileSync(join(fixture.home, "prompts/review.md"), "Review for $1");
  const commands = ["/mcp", "/review speed", "/skill:release today", "/memory add Likes tabs", "/memory"];
  using terminal = openTerminal(fixture, [...commands, "/export a.pdf", "/export no/a.md"]);
  await terminal.waitForText(/No MCP server[\s\S]*Answer to speed[\s\S]*Answer to today[\s\S]*Likes tabs .*from you/);
  await terminal.waitForText(/ends in \.html[\s\S]*There is no directory.*\s+┃ \/export a\.pdf\n\n/);
  expect(getLastTurn(fixture).text).toContain("Tag it first.");
  using later = openTerminal(fixture, ["which indentation, tabs"]);
  await later.waitForText("Added to the context: 1 note from memory");
});

test("/copy passes the last answer to the clipboard program", async () => {
  await using fixture = await createCliFixture({ turn: createTextReplies });
  for (const program of ["pbcopy", "xsel"])
    writeFileSync(join(fixture.home, program), "#!/bin/sh\ncat > copied", { mode: 0o755 });
  using terminal = openTerminal(fixture, ["hello", "/copy"], { env: { PATH: `${fixture.home}:${fixture.env.PATH}` } });
  await terminal.waitForText("Copied the last answer.");
  expect(readFileSync(fixture.file("copied"), "utf8")).toBe("Answer to hello.");
});

test.skipIf(process.platform !== "linux")("/copy without a display asks the terminal", async () => {
  await using fixture = await createCliFixture({ turn: createTextReplies });
  using terminal = openTerminal(fixture, ["hello", "/copy"]);
  await terminal.waitForText("Asked the terminal to copy the last answer.");
  expect(terminal.captureScrollback()).not.toMatch(/xsel|Warning/);
});

test("the first run leads to a working model, and a later one needs no setting up", async () => {
  await using fixture = await createCliFixture({ turn: createTextReplies });
  rmSync(join(fixture.home, "models.json"));
  using terminal = openTerminal(fixture, ["hello"]);
  await terminal.waitForText("Welcome to Pilcrow");
  terminal.pressKeys("Down", "Enter");
  await terminal.waitForText("The server's address");
  terminal.typeText("ftp://invalid");
  await terminal.waitForText("┃ ftp://invalid");
  terminal.pressKeys("Enter");
  await terminal.waitForText("The model's name");
  terminal.pressKeys("Enter");
  // After the error, the same question returns with the previous answer.
  await terminal.waitForText(/The server's address.*┃ ftp:\/\/invalid/s);
  terminal.typeText(`${fixture.provider.url.replace("http://", "")}\r`);
  await terminal.waitForText("The model's name");
  terminal.pressKeys("Enter");
  await terminal.waitForText("Answer to hello.");
  expect((await fixture.run(["-p", "again"])).stdout).toBe("Answer to again.\n");
});

test("a key is hidden while it is typed, stored, kept from the model, and removed", async () => {
  await using fixture = await createCliFixture({ turn: createTextReplies });
  const key = "sk-test-0123456789abcdef";
  const readStoredValue = () => readFileSync(join(fixture.home, "auth.json"), "utf8");
  using terminal = openTerminal(fixture, ["/login openai"]);
  await terminal.waitForText("API key for openai");
  terminal.pasteText(`${key}\n`);
  await terminal.waitForText("•".repeat(key.length));
  terminal.pressKeys("Enter");
  await terminal.waitForText("Stored the openai credentials.");
  expect(terminal.captureScrollback()).not.toContain(key);
  expect(readStoredValue()).toContain(key);
  await terminal.submitText(`is ${key} safe`);
  await terminal.waitForText("Answer to safe.");
  expect(getLastTurn(fixture).text + readFileSync(join(fixture.home, "prompt-history.jsonl"))).not.toContain(key);
  await terminal.submitText("/logout openai");
  await terminal.waitForText("Removed the stored openai key.");
  expect(readStoredValue()).not.toContain(key);
});

test.each([
  [["Enter"], false],
  [["Down", "Enter"], true],
])("a project's own settings are asked about once: %j trusts them: %s", async (keys, trusted) => {
  await using fixture = await createCliFixture({ turn: createTextReplies });
  mkdirSync(fixture.file(".pilcrow"));
  writeFileSync(fixture.file(".pilcrow/APPEND_SYSTEM.md"), "Speak as a pirate.");
  using terminal = openTerminal(fixture, ["hello"]);
  await terminal.waitForText(/Trust the settings[\s\S]*APPEND_SYSTEM\.md/);
  terminal.pressKeys(...keys);
  await terminal.waitForText("Answer to hello.");
  using later = openTerminal(fixture, ["again"]);
  await later.waitForText("Answer to again.");
  expect(fixture.requests.map(({ text }) => text.includes("pirate"))).toEqual([trusted, trusted]);
});

test.each([
  [["Escape"], false],
  [["Down", "Enter"], false],
  [["Down", "Down", "Enter"], true],
])("a prompt typed into the trust question does not answer it, and is kept after %j", async (keys, trusted) => {
  await using fixture = await createCliFixture({ turn: createTextReplies });
  mkdirSync(fixture.file(".pilcrow"));
  writeFileSync(fixture.file(".pilcrow/APPEND_SYSTEM.md"), "Speak as a pirate.");
  using terminal = openTerminal(fixture, []);
  await terminal.waitForText("Trust the settings");
  terminal.pressKeys("hello", "Enter", "again");
  await terminal.waitForText(/again[\s\S]*Yes, trust this project/);
  terminal.pressKeys(...keys);
  await terminal.waitForText(/hello\n.*again[\s\S]*fake\/m/);
  expect(fixture.requests).toEqual([]);
  terminal.pressKeys("Enter");
  await terminal.waitForText("Answer to");
  expect(fixture.requests[0]!.text).toContain("hello\nagain");
  expect(fixture.requests[0]!.text.includes("pirate")).toBe(trusted);
});

test("/context explains why auto retains a result", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([createReadReply("a.txt")]) });
  writeFiles(fixture);
  using terminal = openTerminal(fixture, ["go", "/context"]);
  await terminal.waitForText(/Why the largest of 1 result\s+\d+ read a\.txt .* retained +in the last steps/);
});
