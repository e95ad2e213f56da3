// Random interleavings of everything that a model and a user can do, against strict providers and a real store.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  applyEntry,
  defineTool,
  EMPTY_VIEW,
  getAssistantText,
  idsOf,
  PilcrowError,
  protectedIds,
  stepsOf,
  sum,
  tokensOf,
  unwrapEntry,
  type View,
} from "@pilcrow/core";
import type { Session } from "@pilcrow/session";
import * as actions from "@pilcrow/session";
import { createHistoryTool } from "@pilcrow/strategies";
import { type FakeAnswer, type FakeRequest, startFakeProvider } from "@pilcrow/testkit";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import * as z from "zod";
import { createSession } from "../src/create-session.ts";

const RUN_COUNT = Number(process.env.RUNS ?? 40);
const RULE = "Never touch vendor/.";
const WINDOWS = { "anthropic-messages": 40_000, "openai-completions": 16_000, "google-generative-ai": 24_000 } as const;
const MODES = ["auto", "compact", "window", "graph"];
const ALPHABETS = ["plain words ", "汉字测试", "😀", "<|endoftext|>\n"];

const createOutput = (key: number, bytes: number, alphabet: string) =>
  `${alphabet.repeat(bytes / 2 / Buffer.byteLength(alphabet))}\nfact-${key}.\n${alphabet.repeat(bytes / 2 / Buffer.byteLength(alphabet))}`;

const emit = defineTool({
  name: "emit",
  description: "Prints.",
  parameters: z.object({ key: z.number(), bytes: z.number(), alphabet: z.string(), fails: z.boolean() }),
  effect: "read",
  run: ({ key, bytes, alphabet, fails }) => ({ text: createOutput(key, bytes, alphabet), isError: fails }),
});

const name = fc.constantFrom("a", "b", "c");
const call: fc.Arbitrary<[string, any]> = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.tuple(
      fc.constant("emit"),
      fc.record({
        bytes: fc.constantFrom(0, 300, 4000, 9000, 20_000, 90_000),
        alphabet: fc.constantFrom(...ALPHABETS),
        fails: fc.boolean(),
      }),
    ),
  },
  fc.tuple(fc.constant("write"), fc.record({ path: name, content: fc.constantFrom("one two", "one\n".repeat(2000)) })),
  fc.tuple(
    fc.constant("edit"),
    fc.record({ path: name, edits: fc.constant([{ oldText: "two", newText: "two three" }]) }),
  ),
  fc.tuple(
    fc.constant("subagent"),
    fc.record({ prompt: name, context: fc.constantFrom("fresh", "fork"), access: fc.constantFrom("read", "write") }),
  ),
  fc.tuple(
    fc.constant("todo"),
    fc.record({ items: fc.array(fc.record({ text: name, status: fc.constantFrom("pending", "done") })) }),
  ),
  fc.tuple(fc.constant("read"), fc.record({ path: name })),
  fc.tuple(fc.constant("new_context"), fc.record({ reason: name, notes: fc.constantFrom("", "Notes.") })),
  fc.tuple(fc.constant("notes"), fc.record({ action: fc.constant("append_to_file"), path: name, content: name })),
  fc.tuple(fc.constant("history"), fc.record({ action: fc.constant("search_contents"), query: fc.constant("fact") })),
  fc.tuple(fc.constant("delimiter"), fc.record({ action: fc.constant("start"), name, type: fc.constant("expl") })),
  fc.tuple(
    fc.constant("delimiter"),
    fc.record({
      action: fc.constant("start"),
      name,
      type: fc.constant("act"),
      dependencies: fc.array(name, { maxLength: 1 }),
    }),
  ),
  fc.tuple(
    fc.constant("delimiter"),
    fc.record({ action: fc.constant("end"), description: fc.constantFrom(undefined, "Found.") }),
  ),
);

const userAction = fc.record({
  kind: fc.constantFrom("pin", "instruct", "unpin", "drop", "undo", "rewind", "compact", "reset", "mode", "model"),
  pick: fc.nat(),
});
const step = fc.record({
  calls: fc.array(call, { minLength: 1, maxLength: 4 }),
  thinks: fc.boolean(),
  speaks: fc.boolean(),
  meanwhile: fc.oneof({ weight: 12, arbitrary: fc.constant(undefined) }, userAction, fc.constantFrom("steer", "abort")),
});
const event = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({
      steps: fc.array(step, { maxLength: 14, size: "max" }),
      promptWordCount: fc.constantFrom(0, 0, 100, 2000),
    }),
  },
  { weight: 2, arbitrary: userAction },
  fc.constant("resume"),
);
const scenario = fc.record({
  mode: fc.constantFrom(...MODES),
  summaries: fc.constantFrom("The work so far.", "", "too long ".repeat(3000)),
  events: fc.array(event, { minLength: 4, maxLength: 12 }),
});

type Value<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Each> ? Each : never;

async function runScenario({ mode, summaries, events }: Value<typeof scenario>) {
  const root = mkdtempSync(join(tmpdir(), "pilcrow-guarantees-"));
  const [cwd, home] = [join(root, "work"), join(root, "home")];
  const expectedTexts = new Map<number, string>();
  const violations: unknown[] = [];
  const background: Promise<unknown>[] = [];
  let session: Session;
  let steps: Value<typeof step>[] = [];
  let task = "";
  let keys = 0;
  let previous: { text: string; changedAt: number } | undefined;

  function checkRequest({ text, tokens }: FakeRequest) {
    const { view, budget } = session;
    expect(tokensOf(view), "it fits").toBeLessThanOrEqual(budget.limit);
    expect(tokens, "the estimate holds").toBeLessThanOrEqual(budget.limit * 1.1);
    expect(
      [task, RULE].filter((part) => !text.includes(part)),
      "the user's words stay",
    ).toEqual([]);
    for (const id of view.pins) {
      const entry = session.log.get(id)!;
      expect(view.items.flatMap(idsOf), "pins stay").toContain(id);
      if (entry.type === "notice" && entry.kind === "instruction") expect(text).toContain(entry.text);
    }
    const changedAt = Math.max(view.lastEditId, view.setup!.id);
    if (previous?.changedAt === changedAt) expect(text.startsWith(previous.text), "the prefix is stable").toBe(true);
    previous = { text, changedAt };
    for (const { id, parts } of stepsOf(view)) {
      expect(getAssistantText(parts), "no trace is in the assistant's voice").toBe(
        getAssistantText((session.log.get(id) as any).parts),
      );
    }
  }

  function handleTurnRequest(request: FakeRequest): FakeAnswer {
    try {
      checkRequest(request);
    } catch (error) {
      violations.push(error);
    }
    const next = steps.shift();
    if (!next) return { text: "Done." };
    if (next.meanwhile === "abort") session.abort();
    else if (next.meanwhile === "steer") session.steer("Also this.");
    else if (next.meanwhile) background.push(applyUserAction(next.meanwhile));
    return {
      thinking: next.thinks ? `Thought ${keys}.` : undefined,
      text: next.speaks ? `Step ${keys}.` : undefined,
      calls: next.calls.map(([tool, args]) => [tool, tool === "emit" ? { ...args, key: ++keys } : args]),
    };
  }

  async function applyUserAction({ kind, pick }: Value<typeof userAction>) {
    const pickValue = <Each>(values: readonly Each[]) => values[pick % values.length]!;
    const { items, pins, lastId } = session.view;
    const all = {
      pin: () => actions.pinItem(session, pickValue(items.flatMap(idsOf))),
      instruct: () => actions.pinInstruction(session, `Rule ${pick}.`),
      unpin: () => actions.unpinItem(session, pickValue(pins)),
      drop: () => actions.dropItem(session, pickValue(items.flatMap(idsOf))),
      undo: () => actions.undoContext(session),
      rewind: () =>
        !session.busy && actions.rewindTo(session, [...session.log.entries({ types: ["user"] })].at(-1)?.id ?? lastId),
      compact: () => actions.compactContext(session),
      reset: () => actions.startNewWindow(session),
      mode: () => session.configure({ contextMode: pickValue(MODES) }),
      model: () => session.configure({ model: `${pickValue(Object.keys(WINDOWS))}/m` }),
    };
    try {
      await all[kind]();
    } catch (error) {
      if (!(error instanceof PilcrowError)) violations.push(error);
    }
  }

  const summaryRequests: string[] = [];
  let childRequestCount = 0;
  const handleSideRequest = ({ text, purpose }: FakeRequest): FakeAnswer => {
    if (purpose === "subagent") {
      const args = { key: ++keys, bytes: 20_000, alphabet: ALPHABETS[keys % ALPHABETS.length], fails: false };
      return ++childRequestCount % 5 ? { calls: [["emit", args]] } : { text: "The report." };
    }
    summaryRequests.push(text);
    return { text: summaries };
  };
  const fakes = await Promise.all(
    Object.entries(WINDOWS).map(([api, window]) =>
      startFakeProvider({
        api: api as any,
        window,
        turn: handleTurnRequest,
        side: handleSideRequest,
        record: false,
      }),
    ),
  );
  const providers = fakes.map(({ api, url }) => {
    const model = { id: "m", contextWindow: (WINDOWS as any)[api], maxTokens: 4000, reasoning: true };
    return [api, { api, baseUrl: url, apiKey: "none", models: [model] }];
  });
  for (const directory of [cwd, home]) mkdirSync(directory);
  writeFileSync(join(home, "models.json"), JSON.stringify({ providers: Object.fromEntries(providers) }));
  writeFileSync(join(cwd, "AGENTS.md"), RULE);
  const options = { cwd, env: { PILCROW_HOME: home, HOME: home }, plugins: [{ tools: [emit] }] };
  session = await createSession({ ...options, model: "anthropic-messages/m", contextMode: mode });
  try {
    for (const [index, each] of events.entries()) {
      if (each === "resume") {
        await session.close();
        session = await createSession({ ...options, session: session.id });
      } else if ("steps" in each) {
        [steps, task] = [[...each.steps], `Task number ${index}.${" word".repeat(each.promptWordCount)}`];
        const { status, error } = await session
          .prompt(task)
          .catch((rejection) => ({ status: "failed", error: rejection.message }));
        await Promise.all(background);
        // Pins made on a large model may not fit a small one.
        if (status === "failed") expect(session.view.pins.length && error, error).toMatch(/pinned|has room for/);
      } else {
        await applyUserAction(each);
      }
      if (violations.length) throw violations[0];
    }
    expect(
      fakes.flatMap(({ rejections }) => rejections),
      "every request fits and is well formed",
    ).toEqual([]);

    const entries = [...session.log.entries()];
    const folded = entries.reduce((view, entry) => {
      const next = applyEntry(view, entry, (id) => session.log.get(id));
      if (entry.type === "edit" && (entry.reason !== "manual" || entry.closes)) {
        expect(next.pins).toEqual(view.pins);
        checkUserMessageEviction(view, next, entry, entries, summaryRequests);
      }
      return next;
    }, EMPTY_VIEW);
    expect(JSON.parse(JSON.stringify(session.view)), "the view is the log's").toEqual(
      JSON.parse(JSON.stringify(folded)),
    );
    for (const [index, entry] of entries.entries()) {
      if (entry.type === "edit" && entry.hide.length && entry.reason !== "manual") {
        expect(entries[index + 1], "what leaves is traced").toMatchObject({
          type: "notice",
          text: expect.stringMatching(/items? \d|Window/),
        });
      }
    }
    const ownAndChildEntries = entries.map(unwrapEntry);
    for (const [index, entry] of ownAndChildEntries.entries()) {
      if (entry.type !== "result" || entry.tool !== "emit" || entry.text.startsWith("Not run")) continue;
      const { key, bytes, alphabet } = ownAndChildEntries
        .slice(0, index)
        .flatMap((e) => (e.type === "assistant" ? e.parts : []))
        .findLast((part: any) => part.id === entry.callId)!.args;
      expectedTexts.set(entry.id, createOutput(key, bytes, alphabet));
      expect(await callHistory(session, { action: "search_contents", query: `FACT-${key}.` })).toContain(
        `item ${entry.id} (`,
      );
    }
    for (const [item, text] of expectedTexts)
      expect((await readFullItem(session, item)) === text, "nothing is lost").toBe(true);
  } finally {
    await session.close();
    await Promise.all(fakes.map((fake) => fake.close()));
    rmSync(root, { recursive: true });
  }
}

/** A user message is evicted only with all older tool output, and into a summary that saw it or into the index. */
function checkUserMessageEviction(before: View, after: View, edit: any, entries: any[], summaryRequests: string[]) {
  const answeredMessages = before.items.filter((item) => item.type === "user" && item.id <= before.answeredThrough);
  expect(edit.shorten.filter(({ id }: any) => answeredMessages.some((message) => message.id === id))).toEqual([]);
  const evictedMessages = answeredMessages.filter(({ id }) => edit.hide.includes(id));
  if (evictedMessages.length === 0) return;
  const exemptIds = protectedIds(before).union(new Set(stepsOf(before).slice(-1).flatMap(idsOf)));
  const retainedResults = stepsOf(after).flatMap(({ results }) => results.filter(({ id }) => !exemptIds.has(id)));
  expect(retainedResults, "tool output is evicted before user messages").toEqual([]);
  const index = entries.find(({ id, kind }) => id > edit.id && kind === "index");
  for (const { id, text } of evictedMessages as any[]) {
    const isSummarized = edit.facts.summary?.accepted && summaryRequests.some((request) => request.includes(text));
    expect(isSummarized || index?.text.includes(`item ${id}: `), `message ${id} is summarised or indexed`).toBe(true);
  }
  if (edit.facts.summary) return;
  const userSize = sum(before.items.filter(({ type }) => type === "user").map(({ size }) => size));
  const occupiedTokens = (before.setupSize + userSize) * before.scale;
  const isFilledByUser = before.pins.length > 0 || occupiedTokens > edit.facts.limit * 0.6;
  expect(isFilledByUser, "user messages are indexed only when they fill the budget").toBe(true);
}

async function callHistory({ view, budget, log }: Session, args: any) {
  const context = { view, budget, log, maxBytes: 30_000, now: 0, signal: new AbortController().signal, onOutput() {} };
  return (await createHistoryTool().run(args, context)).text;
}

async function readFullItem(session: Session, item: number, offset = 0): Promise<string> {
  const page = await callHistory(session, { action: "read_item", item, offset });
  const [, text, next] = /^[^\n]*\n(.*?)(?:\n\[More: [^\n]*offset: (\d+)\])?$/s.exec(page)!;
  return text + (next ? await readFullItem(session, item, Number(next)) : "");
}

it("holds the guarantees through any interleaving of work, control calls and the user's changes", {
  timeout: RUN_COUNT * 10_000,
}, async () => {
  await fc.assert(fc.asyncProperty(scenario, runScenario), {
    seed: Number(process.env.SEED ?? 1),
    path: process.env.RUN_PATH,
    numRuns: RUN_COUNT,
    endOnFailure: true,
  });
});
