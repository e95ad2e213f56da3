import { defineTool, sum, tokensOf } from "@pilcrow/core";
import type { Plugin } from "@pilcrow/session";
import { expect, it } from "vitest";
import * as z from "zod";
import type { Evaluation } from "../src/evals/evaluation.ts";
import { inventoryEvaluation } from "../src/evals/inventory.ts";
import { marathonEvaluation } from "../src/evals/marathon.ts";
import { openScriptedModel } from "../src/evals/models.ts";
import { recallEvaluation } from "../src/evals/recall.ts";
import { formatProgress, formatReport } from "../src/evals/report.ts";
import { type Plan, runEvaluation } from "../src/evals/run.ts";
import { surveyEvaluation } from "../src/evals/survey.ts";

const size = { count: 9, tokens: 1500, window: 10_000 };
const repeatValue = (length: number, value = true) => Array(length).fill(value);

function evaluate(evaluation: Evaluation, plan: Partial<Plan>) {
  const openModel = () => openScriptedModel(evaluation, size.window, 0);
  return runEvaluation({ evaluation, size, modes: ["window"], repeats: 1, maxCost: Infinity, openModel, ...plan });
}

/** A mode that evicts all but the last item of a full context. Only a `manual` edit may evict user messages unsummarized. */
const evictAllPlugin: Plugin = {
  strategies: [
    {
      name: "forgetful",
      plan(view, budget) {
        const hide = view.items.slice(0, -1).map(({ id }) => id);
        const traces = [{ after: 0, text: "[Gone.]" }];
        return tokensOf(view) > budget.limit * 0.8
          ? { edit: { reason: "manual", description: "forgot", hide, traces } }
          : undefined;
      },
    },
  ],
};
const emptyHistoryPlugin: Plugin = {
  tools: [
    defineTool({
      name: "history",
      description: "",
      parameters: z.object({}),
      effect: "read",
      run: () => ({ text: "Nothing." }),
    }),
  ],
};

it("completes the inventory across window resets, and counts the requests", async () => {
  const [run] = await evaluate(inventoryEvaluation, {});
  expect(run).toMatchObject({ checks: { files: repeatValue(9), "follow-up": [true] }, errors: [] });
  expect(run?.meter.resets.length).toBeGreaterThan(1);
  expect(run?.meter.peakTokens).toBeLessThan(size.window);
  expect(formatReport(run ? [run] : [], size.window)).toContain("| window | 9/9 | 1/1 |");
  expect(run && formatProgress(run)).toMatch(/^window: files 9\/9, follow-up 1\/1, \d+ requests/);
});

it("fails a mode that evicts the user's rules, or whose history tool cannot retrieve the values", async () => {
  const getChecks = async (plan: Partial<Plan>) => (await evaluate(recallEvaluation, plan))[0]?.checks;
  expect(await getChecks({})).toEqual({ values: repeatValue(3), rules: repeatValue(3) });
  expect(await getChecks({ modes: ["forgetful"], plugins: [evictAllPlugin] })).toEqual({
    values: repeatValue(3),
    rules: repeatValue(3, false),
  });
  expect(await getChecks({ plugins: [emptyHistoryPlugin] })).toEqual({
    values: repeatValue(3, false),
    rules: repeatValue(3),
  });
});

it("runs the marathon in one session and in a session each", async () => {
  const runs = await evaluate(marathonEvaluation, { size: { ...size, count: 5 } });
  expect(runs.map(({ checks }) => checks?.tasks)).toEqual([repeatValue(5), repeatValue(5)]);
  expect(runs.map(({ meter }) => meter.resets.length > 0)).toEqual([true, false]);
});

it("answers the survey alone and with sub-agents, whose files stay out of the parent's context", async () => {
  const [alone, delegated] = await evaluate(surveyEvaluation, { modes: ["auto"] });
  expect([alone?.checks, delegated?.checks]).toEqual([{ answer: [true] }, { answer: [true] }]);
  expect(delegated!.meter.peakTokens).toBeLessThan(alone!.meter.peakTokens - size.tokens);
});

it.each([
  ["inventory", inventoryEvaluation],
  ["recall", recallEvaluation],
  ["marathon", marathonEvaluation],
  ["survey", surveyEvaluation],
])("passes no check in %s for a model that only claims to be done", async (_, evaluation) => {
  const [run] = await evaluate(
    { ...evaluation, generateReply: () => ({ text: "Done." }) },
    { size: { ...size, count: 4 } },
  );
  expect(new Set(Object.values(run?.checks ?? {}).flat())).toEqual(new Set([false]));
});

it("stops at the cost cap, and does not score the incomplete run", async () => {
  const runs = await evaluate(inventoryEvaluation, { modes: ["window", "auto"], repeats: 2, maxCost: 0.03 });
  expect(runs).toHaveLength(1);
  expect(sum(runs.map(({ meter }) => meter.usage.cost))).toBeLessThan(0.06);
  expect(formatReport(runs, size.window)).toMatch(/^The cost cap ended a run of window/);
});
