import { expect, it } from "vitest";
import { createGraphStrategy } from "../src/graph/strategy.ts";
import {
  type Call,
  createBashCall,
  createEditCall,
  createOutput,
  createReadCall,
  createStrategyDriver,
  repeatReplies,
  type ScriptedReply,
} from "./strategy-driver.ts";

const createStartCall = (name: string, type: string, dependencies?: string[]): Call => [
  "delimiter",
  { action: "start", name, type, dependencies },
];
const createEndCall = (description?: string): Call => ["delimiter", { action: "end", description }];
const createExploration = (name: string, ...calls: Call[]): ScriptedReply => [
  createStartCall(name, "expl"),
  ...(calls.length ? calls : [createReadCall(name)]),
  createEndCall(`<about ${name}>`),
];
const createAction = (name: string, ...dependencies: string[]): ScriptedReply => [
  createStartCall(name, "act", dependencies),
  ["write", { path: `${name}.ts`, content: createOutput(name, 3000) }],
  createEndCall(),
];
const settings = { contextBudget: "20k" };

/** Returns the tags in eviction order, when every edit evicts as little as it can. */
async function getEvictionOrder(order: any, tags: string[], replies: ScriptedReply[]) {
  const driver = createStrategyDriver(createGraphStrategy({ lowWater: 0.99, order }), { settings });
  await driver.prompt("The task.", [
    ...replies,
    [createStartCall("filler", "act")],
    ...repeatReplies(16, (index) => [[createBashCall(`fill ${index}`, 1000)]]),
  ]);
  const lastSeen = (tag: string) => driver.requests.findLastIndex(({ text }) => text.includes(`<${tag}> line`));
  expect(new Set(tags.map(lastSeen)).size).toBe(tags.length);
  return tags.toSorted((a, b) => lastSeen(a) - lastSeen(b));
}

it.each([
  ["oldest-first", ["orphan", "b", "a", "d", "newest"]],
  ["actions-first", ["b", "d", "a", "orphan", "newest"]],
])("%s: no exploration goes before its actions, and the newest goes last", async (order, expected) => {
  const replies = [
    createExploration("a"),
    createExploration("orphan"),
    createAction("b", "a"),
    createExploration("newest"),
    createAction("d"),
  ];
  expect(await getEvictionOrder(order, ["a", "b", "d", "newest", "orphan"], replies)).toEqual(expected);
});

it("strips a chunk level by level: searches, commands, then reads", async () => {
  const replies = [
    createExploration(
      "a",
      createReadCall("file", 5000),
      createBashCall("make", 5000),
      createBashCall("cd src && rg x", 5000, { tag: "search" }),
    ),
  ];
  expect(await getEvictionOrder(undefined, ["file", "make", "search"], replies)).toEqual(["search", "make", "file"]);
});

it("evicts to the low-water mark without a model, leaving descriptions, changed files and ids", async () => {
  const driver = createStrategyDriver(createGraphStrategy(), { settings });
  await driver.prompt("The task.", [
    createExploration("a"),
    createAction("b", "a"),
    createExploration("needed"),
    createExploration("c"),
    createExploration("d"),
    [createStartCall("e", "act", ["needed"]), createBashCall("open", 4500)],
  ]);
  expect([driver.edits().length, driver.sides.length]).toEqual([1, 0]);
  expect(driver.edits()[0]!.tokensAfter).toBeLessThanOrEqual(10_000);
  expect(["a", "about a", "needed", "open"].map(driver.showsTag)).toEqual([false, true, true, true]);
  expect(driver.text()).toMatch(/\[action "b" moved to history: changed b\.ts \(item \d+\)\]/);
});

it("returns an evicted dependency's description, and how to read it back", async () => {
  const driver = createStrategyDriver(createGraphStrategy(), { settings });
  await driver.prompt("The task.", [
    ...repeatReplies(8, (index) => [createExploration(`e${index}`)]),
    [createStartCall("fix", "act", ["e0"])],
  ]);
  expect(driver.results("delimiter").at(-1)).toMatchObject({
    isError: false,
    text: expect.stringMatching(/"e0" was evicted.*<about e0>\n.*history/),
  });
});

it("treats an edit in an exploration as an action, and unannotated steps as explorations", async () => {
  const driver = createStrategyDriver(createGraphStrategy(), { settings });
  await driver.prompt("The task.", [
    createExploration("a", createReadCall("a"), createEditCall("a.ts")),
    createExploration("b", createReadCall("b", 100)),
    ...repeatReplies(8, (index) => [[createReadCall(`f${index}`)]]),
  ]);
  expect(driver.text()).toMatch(/edits moved to history: changed a\.ts.*unannotated steps moved to history: read f0/s);
  expect([driver.showsTag("f7"), driver.warnings]).toEqual([true, []]);
});

it("tells the model and the user when the open chunk alone is too large, and still fits", async () => {
  const driver = createStrategyDriver(createGraphStrategy(), { settings });
  await driver.prompt("The task.", [
    [createStartCall("big", "expl")],
    ...repeatReplies(7, (index) => [[createReadCall(`f${index}`)]]),
  ]);
  expect([driver.warnings.length, driver.text().includes("End chunks sooner")]).toEqual([1, true]);
  expect(Math.max(...driver.requests.map(({ tokens }) => tokens))).toBeLessThanOrEqual(20_000);
});

it("explains how to fix each invalid call", async () => {
  const driver = createStrategyDriver(createGraphStrategy());
  await driver.prompt("The task.", [
    [
      createEndCall(),
      ["delimiter", { action: "start" }],
      createStartCall("a", "expl", ["x"]),
      createStartCall("a", "expl"),
      createStartCall("b", "act"),
      createEndCall(),
      createEndCall("Found."),
    ],
    [
      createStartCall("b", "act", ["x"]),
      createStartCall("b", "act", ["a"]),
      createEndCall("Did it."),
      createEndCall(),
      createStartCall("c", "act", ["b"]),
    ],
  ]);
  expect(
    driver
      .results("delimiter")
      .filter(({ isError }) => isError)
      .map(({ text }) => text),
  ).toEqual(
    [
      "No chunk is open",
      "needs a name",
      "Only an action",
      '"a" is still open',
      "end it with a description",
      'such as "a"',
      "without a description",
      '"b" is an action',
    ].map((part) => expect.stringContaining(part)),
  );
});

it("retains its placeholders within a share of the budget, however many chunks there were", async () => {
  const driver = createStrategyDriver(createGraphStrategy(), { settings });
  await driver.prompt(
    "The task.",
    repeatReplies(1000, (index) => [createExploration(`e${index}`, createReadCall(`f${index}`, 500))]),
  );
  expect(driver.warnings).toEqual([]);
  expect(driver.edits().at(-1)!.tokensAfter).toBeLessThan(11_000);
});
