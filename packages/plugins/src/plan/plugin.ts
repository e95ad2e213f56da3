// `/plan` and `--plan`: a read-only investigation that ends in a plan, which stays pinned from acceptance until it is done.
import { type Draft, defineDetails, estimateText, type LoopContext, PilcrowError, type View } from "@pilcrow/core";
import {
  type CommandContext,
  type CommandResult,
  type Plugin,
  type PluginHost,
  resetWindow,
  type SessionOptions,
  type UserInterface,
} from "@pilcrow/session";
import * as z from "zod";
import { readTodoState, TODO_MARK } from "../todo/todo-list.ts";
import { createAskTool } from "./ask-tool.ts";
import { formatAcceptedPlan, PLANNING_NOTICE, START_WORK } from "./prompts.ts";

const PLAN_MARK = "plan";
const MAX_BUDGET_SHARE = 0.25;

/** The value of the mark. `proposal` is the latest plan while planning, and `pinnedId` the notice of the accepted plan. */
const planStateSchema = z.object({
  isPlanning: z.boolean().optional(),
  proposal: z.string().optional(),
  pinnedId: z.number().optional(),
});
type PlanState = z.infer<typeof planStateSchema>;
const planState = defineDetails(planStateSchema);

const readPlanState = ({ marks }: View): PlanState => planState.read({ details: marks[PLAN_MARK] }) ?? {};

/** Returns the entries that replace the state with `state`, and unpin any accepted plan. */
function createStateEntries(view: View, state: PlanState): Draft<"pin" | "mark">[] {
  const { pinnedId } = readPlanState(view);
  return [
    ...(pinnedId ? [{ type: "pin" as const, item: pinnedId, pinned: false }] : []),
    { type: "mark", key: PLAN_MARK, value: state },
  ];
}

function setPlanning(host: PluginHost, { journal }: LoopContext, isPlanning: boolean): void {
  journal.append(...createStateEntries(journal.view, { isPlanning }));
  host.setReadOnly(isPlanning);
}

async function acceptPlan(
  host: PluginHost,
  loop: LoopContext,
  plan: string,
  isFreshWindow: boolean,
  signal: AbortSignal,
): Promise<void> {
  const maxTokens = Math.floor(host.budget.limit * MAX_BUDGET_SHARE);
  if (estimateText(plan) > maxTokens)
    throw new PilcrowError(`The plan exceeds ${maxTokens} tokens, a quarter of the budget. Shorten it.`);
  if (isFreshWindow) await resetWindow(loop, "The investigation ended in the accepted plan below.", signal);
  loop.journal.append((id) => [
    { type: "notice", kind: "plan", text: loop.redact(formatAcceptedPlan(plan)).toWellFormed() },
    { type: "pin", item: id, pinned: true },
    ...createStateEntries(loop.journal.view, { pinnedId: id }),
  ]);
  host.setReadOnly(false);
}

/** Returns the plan as the user accepted it, or undefined if planning continues. */
async function reviewPlan(
  ui: UserInterface,
  proposal: string,
  canReset: boolean,
): Promise<{ plan: string; isFreshWindow: boolean } | undefined> {
  const options = [
    { value: "accept", label: "Accept it" },
    ...(canReset ? [{ value: "fresh", label: "Accept it, in a fresh window" }] : []),
    { value: "edit", label: "Edit it in $EDITOR" },
    { value: "continue", label: "Keep planning" },
  ];
  const choice = await ui.choose({ title: "Carry out this plan?", options, isUnprompted: true });
  if (choice === "accept" || choice === "fresh") return { plan: proposal, isFreshWindow: choice === "fresh" };
  if (choice !== "edit") return undefined;
  const editedPlan = (await ui.editText(proposal)).trim() || proposal;
  ui.showText("Plan", editedPlan, "markdown");
  return reviewPlan(ui, editedPlan, canReset);
}

function handlePlanCommand(args: string, { host }: CommandContext): Promise<CommandResult> {
  return host.runAtStepBoundary(async (loop, signal) => {
    const { proposal } = readPlanState(host.view);
    const action = args.toLowerCase().replace(/\s+/g, " ");
    if (action === "accept" || action === "accept fresh") {
      if (!proposal) throw new PilcrowError("There is no plan to accept. Start one with: /plan <task>");
      await acceptPlan(host, loop, proposal, action === "accept fresh", signal);
      return { prompt: START_WORK };
    }
    const isEnding = action === "off" || action === "done";
    setPlanning(host, loop, !isEnding);
    if (isEnding) return { message: "Planning is off, and no plan is pinned." };
    return args
      ? { prompt: args }
      : { message: "Planning: nothing is changed until you accept a plan. Describe the task." };
  });
}

export function createPlanPlugin({ plan: startsPlanning, ui }: SessionOptions): Plugin {
  return {
    isParentOnly: true,
    hasBuiltInTools: true,
    tools: ui ? [createAskTool(ui)] : [],
    async attach(host) {
      if (startsPlanning) await host.runAtStepBoundary((loop) => setPlanning(host, loop, true));
      else host.setReadOnly(readPlanState(host.view).isPlanning ?? false);
    },
    beforePrompt: (_text, { host }) =>
      readPlanState(host.view).isPlanning ? [{ type: "notice", kind: "plan", text: PLANNING_NOTICE }] : [],
    beforeStep({ journal }) {
      const { pinnedId = Infinity } = readPlanState(journal.view);
      const { items = [], resultId = 0 } = readTodoState(journal.view.marks[TODO_MARK]) ?? {};
      const isDone = resultId > pinnedId && items.length > 0 && items.every(({ status }) => status === "done");
      if (isDone) journal.append(...createStateEntries(journal.view, {}));
    },
    async afterTurn(outcome, { host, loop, signal }) {
      if (outcome.status !== "done" || !readPlanState(host.view).isPlanning) return undefined;
      loop.journal.append({ type: "mark", key: PLAN_MARK, value: { isPlanning: true, proposal: outcome.answer } });
      const accepted = ui && (await reviewPlan(ui, outcome.answer, !loop.strategy.unmanaged));
      if (!ui) host.workspace.warn('To carry out this plan, continue the session with the prompt "/plan accept".');
      // A turn that ends in a proposal has no work for a later hook to check.
      if (!accepted) return { outcome, isFinal: true };
      await acceptPlan(host, loop, accepted.plan, accepted.isFreshWindow, signal);
      return { feedback: `[${START_WORK}]` };
    },
    commands: [
      {
        name: "plan",
        argumentHint: "[task | accept | done]",
        description: "plan read-only before any change",
        group: "Session",
        run: handlePlanCommand,
      },
    ],
  };
}
