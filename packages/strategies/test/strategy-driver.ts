// Runs the real loop on a real store, with a scripted model and tools that generate their output.
import {
  type BudgetSettings,
  defineTool,
  type EntryOf,
  getLoopBudget,
  getMessageText,
  getToolCalls,
  Journal,
  type LoopContext,
  type ModelInfo,
  type ModelRequest,
  NO_USAGE,
  type Part,
  type Reply,
  requestSummary,
  runTurn,
  type Strategy,
  SummaryScheduler,
  tokensOf,
  toToolSpec,
} from "@pilcrow/core";
import { openMemoryStore } from "@pilcrow/store";
import * as z from "zod";
import { createHistoryTool } from "../src/history/tool.ts";

export type Call = [name: string, args: Record<string, unknown>];
/** A batch of calls, with any assistant text first; or only text, which ends the turn. */
export type ScriptedReply = (Call | string)[] | string;

export const createOutput = (tag: string, tokens: number) =>
  Array.from({ length: tokens / 10 }, (_, line) => `<${tag}> line ${line} `.padEnd(34, ".")).join("\n");

export const createReadCall = (path: string, tokens = 3000, extraArgs = {}): Call => [
  "read",
  { path, tokens, ...extraArgs },
];
export const createBashCall = (command: string, tokens = 3000, extraArgs = {}): Call => [
  "bash",
  { command, tokens, ...extraArgs },
];
export const createEditCall = (path: string, oldText = "old", newText = "new"): Call => [
  "edit",
  { path, edits: [{ oldText, newText }] },
];
export const repeatReplies = (count: number, reply: (index: number) => ScriptedReply[]) =>
  Array.from({ length: count }, (_, index) => reply(index)).flat(1);

const outputs = new Map<number, string>();
/** Returns the arguments that make a call return `text`, which is then not part of the call. */
export const withOutput = (text: string) => ({ output: outputs.set(outputs.size, text).size - 1 });

const tools = ["read", "bash", "edit", "write", "grep"].map((name) =>
  defineTool({
    name,
    description: "",
    parameters: z.any(),
    effect: "execute",
    run: ({ path, command, tag = path ?? command, tokens = 0, fails, output }) => ({
      text: outputs.get(output) ?? (createOutput(tag, tokens) || "Done."),
      isError: fails,
    }),
  }),
);

interface Options {
  model?: Partial<ModelInfo>;
  settings?: BudgetSettings;
  summary?: (request: ModelRequest) => Partial<Reply> | Promise<Partial<Reply>>;
}

export function createStrategyDriver(strategy: Strategy, { model: changes, settings = {}, summary }: Options = {}) {
  const prices = { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25 };
  const info = {
    ref: "test/m",
    window: 64_000,
    isWindowExplicit: true,
    maxOutput: 8000,
    prices,
    acceptsImages: true,
    mayTruncate: false,
    ...changes,
  };
  const clock = { now: 1 };
  const journal = new Journal(openMemoryStore().create({ cwd: "/" }), { now: () => clock.now });
  const requests: { text: string; fresh: string; tokens: number }[] = [];
  const summaryRequests: { purpose: string; text: string; atRequest: number }[] = [];
  const warnings: string[] = [];
  let replies: ScriptedReply[] = [];

  async function complete(request: ModelRequest): Promise<Reply> {
    const texts = request.messages.map(getMessageText);
    const shared = { origin: { provider: "test", model: "m", api: "test" }, usage: NO_USAGE };
    if (request.purpose !== "turn") {
      summaryRequests.push({ purpose: request.purpose, text: texts.join("\n"), atRequest: requests.length });
      return {
        ...shared,
        stop: "stop",
        parts: [{ type: "text", text: `<summary ${summaryRequests.length}>` }],
        ...(await summary?.(request)),
      };
    }
    const fresh = texts.slice(request.messages.findLastIndex(({ role }) => role === "assistant") + 1).join("\n");
    requests.push({ text: texts.join("\n"), fresh, tokens: tokensOf(journal.view) });
    const reply = replies.shift() ?? "Done.";
    const parts = (typeof reply === "string" ? [reply] : reply).map(
      (each): Part =>
        typeof each === "string"
          ? { type: "text", text: each }
          : { type: "call", id: "", name: each[0], args: each[1] },
    );
    return { ...shared, parts, stop: getToolCalls(parts).length ? "toolUse" : "stop" };
  }

  const model = { info, complete };
  const loop: LoopContext = {
    journal,
    model,
    strategy,
    settings,
    tools: [...tools, createHistoryTool(), ...(strategy.tools ?? [])],
    summaries: new SummaryScheduler(journal, (job) => requestSummary(model, getLoopBudget(loop), job)),
    redact: (text) => text,
    emit: (event) => event.type === "warning" && warnings.push(event.message),
  };
  journal.append({
    type: "setup",
    mode: strategy.name,
    model: info.ref,
    system: "",
    tools: loop.tools.map(toToolSpec),
    choices: {},
  });

  return {
    harness: loop,
    clock,
    requests,
    sides: summaryRequests,
    warnings,
    async prompt(text: string, script: ScriptedReply[] = []) {
      replies = [...script];
      journal.append({ type: "user", text });
      const { status, error } = await runTurn(loop, new AbortController().signal);
      if (status !== "done") throw new Error(error);
    },
    /** Returns the text of the last request. */
    text: () => requests.at(-1)!.text,
    /** Returns true if the last request contains the output tagged `tag`. */
    showsTag: (tag: string) => requests.at(-1)!.text.includes(`<${tag}>`),
    edits: (): EntryOf<"edit">[] => [...journal.log.entries({ types: ["edit"] })],
    results: (tool: string) => [...journal.log.entries({ types: ["result"] })].filter((result) => result.tool === tool),
  };
}
