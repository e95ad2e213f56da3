import { createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { describe, expect, test } from "vitest";
import { createLargeOutputCalls, parseEvents, writeFiles } from "./files.ts";

const formatSkillFile = (name: string, body = `Steps of ${name}.`, extra = "") =>
  `---\nname: ${name}\ndescription: Use for ${name} work.\n${extra}---\n${body}\n`;
const createLoadReply = (name: string, done?: boolean) => ({
  calls: [["skill", { name, done }]] as [string, object][],
});
const OK = { text: "OK." };

describe("skills", () => {
  test("are listed from the standard directories, a project's only once it is trusted", async () => {
    await using fixture = await createCliFixture({ turn: scriptReplies([]), settings: { skills: ["elsewhere"] } });
    writeFiles(fixture.home, {
      "skills/group/pdf/SKILL.md": formatSkillFile("pdf"),
      ".agents/skills/shared/SKILL.md": formatSkillFile("shared"),
      "elsewhere/listed/SKILL.md": formatSkillFile("listed"),
      "skills/manual/SKILL.md": formatSkillFile("manual", "By hand.", "disable-model-invocation: true\n"),
    });
    writeFiles(fixture.work, {
      ".pilcrow/skills/a/SKILL.md": formatSkillFile("ours"),
      ".agents/skills/b/SKILL.md": formatSkillFile("theirs"),
    });
    const listSkillNames = () =>
      [...fixture.requests.at(-1)!.text.matchAll(/Use for (\w+) work/g)].map(([, name]) => name);
    await fixture.run(["-p", "hi"]);
    expect(listSkillNames()).toEqual(["listed", "pdf", "shared"]);
    expect(fixture.requests[0]!.text).not.toContain("Steps of");
    await fixture.run(["-a", "-p", "/skill:manual do it"]);
    expect(listSkillNames()).toEqual(["listed", "ours", "pdf", "shared", "theirs"]);
    expect(fixture.requests[1]!.text).toMatch(/By hand\.[\s\S]*Use the skill manual: do it/);
  });

  test("may be standalone files, and the settings can exclude any resource", async () => {
    const skills = ["-skills/a/SKILL.md", "!draft-*", "+skills/draft-kept", "!skills/old/**"];
    const settings = { skills, prompts: ["-prompts/off.md"], extensions: ["!**/off.ts", "-builtin:codemode"] };
    await using fixture = await createCliFixture({ turn: scriptReplies([]), settings });
    for (const name of ["a", "b", "draft-1", "draft-kept", "old/c"]) {
      writeFiles(fixture.home, { [`skills/${name}/SKILL.md`]: formatSkillFile(name) });
    }
    writeFiles(fixture.home, {
      "skills/loose.md": formatSkillFile("loose"),
      "skills/README.md": "# My skills",
      "prompts/off.md": "A template.",
      "extensions/off.ts": "throw 1;",
    });
    expect((await fixture.run(["-q", "-p", "/off"])).stderr).toContain("There is no command /off.");
    expect(await fixture.run(["-q", "-p", "Hello."])).toMatchObject({ code: 0, stderr: "" });
    expect(fixture.requests[0]!.text.match(/(?<=Use for )\S+(?= work)/g)).toEqual(["b", "draft-kept", "loose"]);
    expect(fixture.requests[0]!.text).not.toContain("A template.");
  });

  test("an invalid skill is reported, and the others load in any encoding", async () => {
    await using fixture = await createCliFixture({ turn: scriptReplies([]) });
    writeFiles(fixture.home, {
      "skills/bare/SKILL.md": "Only text.",
      "skills/colon/SKILL.md": "---\nname: colon\ndescription: Use when: ever\n---\nText.",
      "skills/Windows Saved/skill.md": "\ufeff\r\n---\r\nDescription: >\r\n  Two\r\n  lines.\r\n--- \r\nText.",
    });
    const { code, stderr } = await fixture.run(["-p", "hi"]);
    expect(code).toBe(0);
    expect(stderr).toMatch(/bare\/SKILL.md: description/);
    expect(fixture.requests[0]!.text).toContain("- colon: Use when: ever");
    expect(fixture.requests[0]!.text).toContain("- windows-saved: Two lines.");
  });

  test("hundreds take no more than 8 KB of the prompt, and the unlisted are found by search", async () => {
    await using fixture = await createCliFixture({
      turn: scriptReplies([createLoadReply("zebra crossing"), createLoadReply("zz")]),
    });
    const long = `---\ndescription: ${"Words and more words. ".repeat(40)}\n---\nText.`;
    const many = Array.from({ length: 300 }, (_, n) => [`skills/s${n}/SKILL.md`, long]);
    writeFiles(fixture.home, {
      ...Object.fromEntries(many),
      "skills/zz/SKILL.md": "---\ndescription: Zebras\n---\nStripes.",
    });
    await fixture.run(["-p", "hi"]);
    expect(Buffer.byteLength(fixture.requests[0]!.text.match(/^- s\d+: .*$/gm)!.join("\n"))).toBeLessThanOrEqual(8192);
    expect(fixture.requests[0]!.text).not.toContain("Zebras");
    expect(fixture.requests[1]!.fresh).toContain("- zz: Zebras");
    expect(fixture.requests[2]!.fresh).toContain("Stripes.");
  });

  test.each(["auto", "compact", "window", "graph"])(
    "are retained across context changes and a resume in %s",
    async (mode) => {
      const turn = scriptReplies([
        createLoadReply("pdf"),
        ...createLargeOutputCalls(14),
        OK,
        ...createLargeOutputCalls(14),
      ]);
      await using fixture = await createCliFixture({ turn, window: 20_000 });
      writeFiles(fixture.home, {
        "skills/pdf/SKILL.md": formatSkillFile("pdf"),
        "skills/csv/SKILL.md": formatSkillFile("csv"),
      });
      for (const args of [
        ["--context-mode", mode, "/skill:csv go"],
        ["-c", "go on"],
      ]) {
        const events = parseEvents((await fixture.run(["--mode", "json", ...args])).stdout);
        expect(events.at(-1).status).toBe("done");
        expect(events.some(({ type }) => type === "context")).toBe(true);
      }
      const turns = fixture.requests.filter(({ purpose }) => purpose === "turn").slice(1);
      expect(turns.filter(({ text }) => !text.includes("Steps of pdf.") || !text.includes("Steps of csv."))).toEqual(
        [],
      );
      expect(fixture.rejections).toEqual([]);
    },
  );

  test.each([
    ["the model is done with it", [createLoadReply("pdf"), createLoadReply("pdf", true)], ["one"], false],
    ["three requests are answered", [createLoadReply("pdf"), OK, OK, OK], ["one", "two", "three", "four"], false],
    [
      "it was not asked for again",
      [createLoadReply("pdf"), OK, OK, createLoadReply("pdf"), OK],
      ["one", "two", "three", "four"],
      true,
    ],
  ])("a skill may be evicted once %s", async (_, replies, prompts, isRetained) => {
    await using fixture = await createCliFixture({
      turn: scriptReplies([...replies, ...createLargeOutputCalls(14)]),
      window: 20_000,
    });
    writeFiles(fixture.home, { "skills/pdf/SKILL.md": formatSkillFile("pdf") });
    expect((await fixture.run(["--context-mode", "compact", "-p", ...prompts])).code).toBe(0);
    expect(fixture.requests.at(-1)!.text.split("Steps of pdf.").length - 1).toBe(isRetained ? 1 : 0);
  });

  test("never fill the context: older skills are evicted, also when the budget shrinks", async () => {
    const names = ["a", "b", "c", "d", "e", "f", "g", "h"];
    const turn = scriptReplies([...names.map((name) => createLoadReply(name)), createLoadReply("huge"), OK]);
    await using fixture = await createCliFixture({ turn, window: 50_000 });
    const createSkillBody = (name: string, words: number) =>
      formatSkillFile(name, `Steps of ${name}. ${"word ".repeat(words)}`);
    writeFiles(
      fixture.home,
      Object.fromEntries(names.map((name) => [`skills/${name}/SKILL.md`, createSkillBody(name, 5000)])),
    );
    writeFiles(fixture.home, { "skills/huge/SKILL.md": createSkillBody("huge", 100_000) });
    expect((await fixture.run(["-p", "go"])).code).toBe(0);
    expect(fixture.requests.at(-1)!.text).toContain("Steps of h.");
    expect(fixture.requests.at(-1)!.text).toContain("too large to be kept");
    expect(await fixture.run(["-c", "--context-budget", "6k", "-p", "go on"])).toMatchObject({ code: 0 });
    expect(fixture.rejections).toEqual([]);
  });
});

describe("prompt templates", () => {
  test.each([
    ["$1|$2|$3", `one "two words"`, "one|two words|"],
    ["$ARGUMENTS|$@", `doesn't 'it' "open`, `doesn't it "open|doesn't it "open`],
    [`\${1:-all}|\${@:-none}|x`, "", "all|none|x"],
    [`\${@:2}|\${@:2:1}`, "a b c", "b c|b"],
    ["$1|$2", String.raw`"the \"fast\" path" $1$&`, `the "fast" path|$1$&`],
    ["Review.", "the parser", "Review.\n\nthe parser"],
  ])("%j with %j becomes %j", async (template, args, prompt) => {
    await using fixture = await createCliFixture({ turn: scriptReplies([]) });
    writeFiles(fixture.home, { "prompts/go.md": `---\ndescription: Go\nargument-hint: [what]\n---\n${template}\n` });
    const events = parseEvents((await fixture.run(["--mode", "json", `/go ${args}`])).stdout);
    expect(events.find(({ type }) => type === "user").text).toBe(prompt);
  });

  test("a trusted project's template overrides the user's, and an invalid one is reported", async () => {
    await using fixture = await createCliFixture({ turn: scriptReplies([]) });
    writeFiles(fixture.home, { "prompts/go.md": "The user's.", "prompts/open.md": "---\ndescription: x\nText." });
    writeFiles(fixture.work, { ".pilcrow/prompts/go.md": "The project's." });
    expect((await fixture.run(["-p", "/go"])).stderr).toContain("open.md: the front matter has no closing");
    await fixture.run(["-a", "-p", "/go"]);
    expect(fixture.requests.map(({ text }) => text.match(/The \w+'s\./)?.[0])).toEqual([
      "The user's.",
      "The project's.",
    ]);
  });
});
