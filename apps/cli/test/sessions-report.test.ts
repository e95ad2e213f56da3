import { writeFileSync } from "node:fs";
import { type CliFixture, type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import { openOfflinePage, SHOULD_RUN_BROWSER } from "./browser.ts";
import { createReadReplies, createSessionsFixture, runSuccessfully, writeFiles } from "./sessions-fixture.ts";

const MARKUP = `</pre></script>"><img src=x onerror="window.hacked=1"><b id="hacked">`;
const ANSWER = `## Summary

Uploads now **retry** three times. See [the guide](https://example.invalid/guide).

| Check | Result |
|---|---|
| \`npm test\` | passes |

![chart](https://example.invalid/chart.png) [run](javascript:alert(1)) ${MARKUP}`;

async function openReport(fixture: CliFixture) {
  await runSuccessfully(fixture, "sessions", "export", "-o", "report.html");
  return openOfflinePage(fixture.file("report.html"));
}

it.runIf(SHOULD_RUN_BROWSER)("reports the outcome, then the diffs, and each result beside its call", async () => {
  const edits = [
    { oldText: "const url = base;\nconst retries = 0;", newText: "const url = base;\nconst retries = 3;" },
  ];
  const fixture = await createSessionsFixture({
    turn: scriptReplies([
      { text: "I will raise `retries`.", calls: [["edit", { path: "http.ts", edits }]] },
      { calls: [["edit", { path: "other.ts", edits }]] },
      {
        calls: [
          ["write", { path: "./notes.md", content: `# Notes\n${MARKUP}\n` }],
          ["bash", { command: "echo first-$((1+1))" }],
          ["bash", { command: "echo second-$((2+2)); exit 3" }],
        ],
      },
      { text: ANSWER },
    ]),
  });
  writeFileSync(fixture.file("http.ts"), "// unseen line\nconst url = base;\nconst retries = 0;\n");
  await runSuccessfully(fixture, "-p", "Make the upload reliable.");
  const page = await openReport(fixture);
  const getTexts = (selector: string) => page.locator(selector).allTextContents();

  expect((await getTexts("h2:not(.markdown *)")).slice(0, 3)).toEqual(["Outcome", "Files changed", "Context"]);
  expect(await getTexts("#outcome :is(.status, strong, td, .error)")).toEqual([
    "Answered",
    "retry",
    "npm test",
    "passes",
    "failed",
  ]);
  expect(await page.locator("#outcome").textContent()).toContain("4 requests · 5 tool calls (2 failed)");
  expect(await page.locator("#outcome .markdown").textContent()).toContain(MARKUP);
  expect(await page.locator("img, #hacked, [href^=javascript]").count()).toBe(0);

  expect(await getTexts("#files summary")).toEqual(["http.ts +1 −1", "notes.md +2 −0"]);
  expect(await getTexts("#files .diff del")).toEqual(["const retries = 0;\n"]);
  expect(await getTexts("#files .diff ins")).toEqual(["const retries = 3;\n", "# Notes\n", `${MARKUP}\n`]);
  expect(await page.content()).not.toContain("unseen line");

  expect(await page.locator(".call", { hasText: "echo first" }).locator(".output pre").textContent()).toBe("first-2\n");
  const failedCall = page.locator(".call.failed", { hasText: "echo second" });
  expect(await failedCall.locator(".output").textContent()).toContain("second-4");
  const input = (await failedCall.locator(".input").boundingBox())!;
  const output = (await failedCall.locator(".output").boundingBox())!;
  expect(output.y).toBe(input.y);
  expect(output.x).toBeGreaterThan(input.x + input.width);
});

it.runIf(SHOULD_RUN_BROWSER)("nests each sub-agent in its call, and lists the files that it changed", async () => {
  const fixture = await createSessionsFixture({
    turn: scriptReplies([
      { calls: [1, 2].map((file) => ["subagent", { prompt: `Inspect f${file}.txt` }]) },
      { calls: [["subagent", { prompt: "Create out.txt", access: "write" }]] },
    ]),
    side: ({ text, fresh }): FakeReply => {
      const path = /(?:Inspect|Create) (\S+\.txt)/.exec(text)?.[1];
      if (!fresh.includes("You are a sub-agent")) return { text: `Finished **${path ?? "the review"}**.` };
      return {
        calls: [path === "out.txt" ? ["write", { path, content: "one\n" }] : ["read", { path: path ?? "f1.txt" }]],
      };
    },
  });
  writeFiles(fixture, 2);
  await runSuccessfully(fixture, "-p", "Delegate.");
  await runSuccessfully(fixture, "-c", "-p", "/review");
  const page = await openReport(fixture);

  for (const file of [1, 2]) {
    const subagent = page.locator(`.call:has(> summary:has-text("Inspect f${file}.txt")) > .subagent`);
    expect(await subagent.locator(".user p").textContent()).toBe(`Inspect f${file}.txt`);
    expect(await subagent.locator(".call .output").textContent()).toContain(`file ${file}, line 0`);
    expect(await subagent.locator("strong").allTextContents()).toEqual([`f${file}.txt`]);
  }
  expect(await page.locator("body > .subagent strong").allTextContents()).toEqual(["the review"]);
  expect(await page.locator("#files summary").allTextContents()).toEqual(["out.txt +1 −0"]);
});

it.runIf(SHOULD_RUN_BROWSER)("shows the results that each request contained when the slider selects it", async () => {
  const files = [1, 2, 3, 4, 5, 6, 7, 8];
  const fixture = await createSessionsFixture({ window: 24_000, turn: scriptReplies(createReadReplies(...files)) });
  writeFiles(fixture, files.length);
  await runSuccessfully(fixture, "-p", "Read them all.", "--context-mode", "compact");
  const page = await openReport(fixture);

  const requests = fixture.requests.filter(({ purpose }) => purpose === "turn");
  for (const [index, { text, tokens }] of requests.entries()) {
    await page.getByRole("slider").fill(String(index + 1));
    const expectedCalls = files
      .filter((file) => text.includes(`file ${file}, line 0:`))
      .map((file) => `read f${file}.txt`);
    expect(await page.locator("#context-items .kind-result td:nth-child(2)").allTextContents()).toEqual(expectedCalls);
    expect(await page.locator(".call[data-state=present] > summary code").allTextContents()).toEqual(expectedCalls);
    expect(await page.locator("output").textContent()).toBe(
      `Request ${index + 1} of ${requests.length}: ${tokens.toLocaleString("en")} tokens`,
    );
  }
  expect(await page.locator(".call").first().getAttribute("data-state")).toBe("absent");
  const intervals = JSON.parse((await page.locator("[data-intervals]").getAttribute("data-intervals"))!);
  expect(intervals).toHaveLength(new Set(intervals.map(({ id }: any) => id)).size);
});

it.each([
  { status: "Failed", reply: { status: 400, message: "Unknown parameter." }, reason: "Unknown parameter." },
  { status: "Failed", reply: { text: "Part", finish: "length" }, reason: "output limit" },
  { status: "Unfinished", reply: { calls: [["ls", {}]] }, reason: "ends before" },
])("reports $status with the reason '$reason'", async ({ status, reply, reason }) => {
  const fixture = await createSessionsFixture({ turn: () => reply as FakeReply });
  await fixture.run(["-p", "Start.", "--max-turns", "1"]);
  const report = await runSuccessfully(fixture, "sessions", "export", "--format", "html");
  const outcome = /<section id="outcome">.*?<\/section>/s.exec(report)![0];
  expect(outcome).toContain(`>${status}<`);
  expect(outcome).toContain(reason);
});

it.each([
  { flags: ["--until-attempts", "2"], reason: "The check still fails after 2 attempts: false" },
  { flags: ["--max-turns", "1"], reason: "has no reply" },
])("reports an answer that --until rejected with $flags, until a later turn succeeds", async ({ flags, reason }) => {
  const fixture = await createSessionsFixture();
  await fixture.run(["-p", "Start.", "--until", "false", ...flags]);
  const report = await runSuccessfully(fixture, "sessions", "export", "--format", "html");
  expect(report).toMatch(new RegExp(`>Not accepted<.*\n<p class="error">[^<]*${reason}`));
  await runSuccessfully(fixture, "-c", "-p", "Again.");
  expect(await runSuccessfully(fixture, "sessions", "export", "--format", "html")).toContain(">Answered<");
});

it("warns that the report of a rewound session includes reverted changes", async () => {
  const fixture = await createSessionsFixture({
    turn: scriptReplies([{ calls: [["write", { path: "a.txt", content: "a\n" }]] }]),
  });
  await runSuccessfully(fixture, "-p", "Write it.");
  await runSuccessfully(fixture, "rewind", "--yes");
  const report = await runSuccessfully(fixture, "sessions", "export", "--format", "html");
  const itemId = /was rewound at item <a href="#(item-\d+)"/.exec(report)![1];
  expect(report).toContain(`<article id="${itemId}"`);
});
