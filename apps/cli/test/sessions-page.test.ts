import { type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import { openOfflinePage, SHOULD_RUN_BROWSER } from "./browser.ts";
import { createSessionsFixture, runSuccessfully, writeFiles } from "./sessions-fixture.ts";

const MARKUP = `</pre></script>"><img src=x onerror="window.hacked=1"><b id="hacked">&amp;`;

const createWorkReplies = (step: number): FakeReply[] => [
  {
    text: MARKUP,
    calls: [
      ["delimiter", { action: "start", name: `look-${step}`, type: "expl" }],
      ["read", { path: `f${step}.txt` }],
      ["delimiter", { action: "end", description: `File ${step} holds ${MARKUP}` }],
    ],
  },
  {
    calls: [
      ["delimiter", { action: "start", name: `mend-${step}`, type: "act", dependencies: [`look-${step}`] }],
      ["bash", { command: `echo '${MARKUP}'` }],
      ["delimiter", { action: "end" }],
    ],
  },
];

it.runIf(SHOULD_RUN_BROWSER)("exports a page that draws its charts offline, and escapes markup", async () => {
  const fixture = await createSessionsFixture({
    window: 24_000,
    turn: scriptReplies([1, 2, 3, 4, 5, 6].flatMap(createWorkReplies)),
  });
  writeFiles(fixture, 6);
  await runSuccessfully(fixture, "-p", MARKUP, "--context-mode", "graph");
  await runSuccessfully(fixture, "-c", "-p", "And now?", "--context-mode", "compact", "--context-budget", "6000");
  await runSuccessfully(fixture, "sessions", "export", "-o", "page.html");

  const page = await openOfflinePage(fixture.file("page.html"));
  expect(await page.locator("img, #hacked").count()).toBe(0);
  expect([await page.title(), await page.locator(".user p").first().textContent()]).toEqual([MARKUP, MARKUP]);
  expect(await page.locator("h2").allTextContents()).toEqual(
    expect.arrayContaining(["Chunks", "Window 1", "Window 2"]),
  );
  const [pressure, chunks]: any[] = await page.evaluate(
    "Object.values(Chart.instances).map((chart) => chart.data.datasets)",
  );
  const turns = fixture.requests.filter(({ purpose }) => purpose === "turn");
  expect(pressure[0].data.map(({ y }: any) => y)).toEqual(turns.map(({ tokens }) => tokens));
  expect(pressure.map(({ label }: any) => label)).toContain("new window");
  const rows = "Chart.instances[1].getDatasetMeta(1)._parsed.flatMap(({ y }) => y ?? [])";
  expect(await page.evaluate(rows)).toEqual([1, 1, 3, 3, 5, 5, 7, 7, 9, 9, 11, 11]);
  expect(chunks.map(({ label, data }: any) => `${data.length / 3} ${label}`)).toEqual([
    "6 exploration",
    "6 action",
    "6 dependency",
  ]);
});
