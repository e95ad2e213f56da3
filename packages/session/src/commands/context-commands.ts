// Commands on the context as a whole.

import { formatTokens } from "@pilcrow/core";
import { compactContext, NothingToCompactError, startNewWindow, undoContext } from "../context-actions.ts";
import type { CommandContext, CommandResult } from "../plugin.ts";
import type { Session } from "../session.ts";
import { describeLastEdit } from "./describe-edit.ts";
import { selectOption } from "./select-option.ts";

type Context = CommandContext<Session>;

const MODE_DESCRIPTIONS: Record<string, string> = {
  auto: "evicts what is no longer worth its cost",
  compact: "summarises the older part when full",
  window: "the agent starts new windows, with notes",
  graph: "the agent marks chunks; old ones are evicted",
  off: "removes nothing, and stops when full",
};

function describeBudget({ mode, budget }: Session): CommandResult {
  const size = `${formatTokens(budget.limit)} tokens, in a window of ${formatTokens(budget.window)}`;
  return { message: `The mode is ${mode}, and the budget is ${size}.` };
}

export async function handleModeCommand(args: string, { host, ui }: Context): Promise<CommandResult> {
  if (!args && !ui) return describeBudget(host);
  const options = host.runtime.strategies.map(({ name }) => ({
    value: name,
    label: name,
    detail: MODE_DESCRIPTIONS[name],
  }));
  const contextMode = await selectOption(ui, args, { title: "Context mode", options, current: host.mode });
  if (!contextMode) return undefined;
  await host.configure({ contextMode });
  return describeBudget(host);
}

export async function handleBudgetCommand(args: string, { host, ui }: Context): Promise<CommandResult> {
  if (!args && !ui) return describeBudget(host);
  const text = `It is ${formatTokens(host.budget.limit)} now.`;
  const tokens = args || (await ui?.askText({ title: "Context budget", text, placeholder: "80k, 45% or default" }));
  if (!tokens) return undefined;
  await host.configure({ contextBudget: tokens === "default" ? undefined : tokens });
  return describeBudget(host);
}

export async function handleCompactCommand(args: string, context: Context): Promise<CommandResult> {
  try {
    await compactContext(context.host, args || undefined);
  } catch (error) {
    // A short context must not end a headless run that has further prompts.
    if (error instanceof NothingToCompactError) return { message: error.message };
    throw error;
  }
  return describeLastEdit(context);
}

export async function handleNewContextCommand(args: string, context: Context): Promise<CommandResult> {
  await startNewWindow(context.host, args || undefined);
  return describeLastEdit(context);
}

export async function handleUndoContextCommand(_args: string, context: Context): Promise<CommandResult> {
  await undoContext(context.host);
  return describeLastEdit(context);
}
