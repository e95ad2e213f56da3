// Commands on single items, in the context or in the history.
import {
  describeCall,
  formatTokens,
  getAssistantText,
  type Match,
  PilcrowError,
  protectedIds,
  scaled,
  splitUserMessage,
  UsageError,
  type View,
} from "@pilcrow/core";
import { describeItem, dropItem, pinInstruction, pinItem, restoreItem, unpinItem } from "../context-actions.ts";
import type { ChoiceOption, CommandContext, CommandResult } from "../plugin.ts";
import type { Session } from "../session.ts";
import { describeLastEdit } from "./describe-edit.ts";

type Context = CommandContext<Session>;

const MAX_MATCH_COUNT = 200;
const MATCH_PREFIX_CHARS = 20;

const parseItemId = (args: string): number | undefined =>
  /^#?\d+$/.test(args) ? Number(args.replace("#", "")) : undefined;

/** Returns an option for each item and result in `view`, newest first. */
function listItemOptions(view: View): ChoiceOption<number>[] {
  const createOption = ({ id, size }: { id: number; size: number }, label: string): ChoiceOption<number> => ({
    value: id,
    label: label.slice(0, 2000),
    detail: `#${id} · ${formatTokens(scaled(view, size))} tokens`,
  });
  const options = view.items.flatMap((item) => {
    if (item.type === "user") return createOption(item, `you: ${splitUserMessage(item.text).typedText}`);
    if (item.type === "notice") {
      return createOption(
        item,
        `${item.kind}: ${item.kind === "instruction" ? item.text.replace(/^.*\n/, "") : item.text}`,
      );
    }
    const assistantText = getAssistantText(item.parts);
    return [
      ...(assistantText ? [createOption(item, `agent: ${assistantText}`)] : []),
      ...item.results.map((result) => createOption(result, describeCall(result.call, 200))),
    ];
  });
  return options.reverse();
}

async function selectItemId(
  args: string,
  { host, ui }: Context,
  verb: string,
  isOffered: (id: number) => boolean,
): Promise<number | undefined> {
  const id = parseItemId(args);
  if (id !== undefined) return id;
  const options = listItemOptions(host.view).filter(({ value }) => isOffered(value));
  if (!options.length) throw new PilcrowError(`There is nothing to ${verb.toLowerCase()}.`);
  if (!ui) throw new UsageError(`Give an item id, like /${verb.toLowerCase()} ${options[0]?.value}.`);
  return ui.choose({ title: `${verb} which entry?`, options, query: args });
}

export async function handlePinCommand(args: string, context: Context): Promise<CommandResult> {
  const { host } = context;
  if (args && parseItemId(args) === undefined) {
    return { message: `Pinned as standing instruction #${await pinInstruction(host, args)}: ${args}` };
  }
  const id = await selectItemId(args, context, "Pin", (each) => !host.view.pins.includes(each));
  if (id === undefined) return undefined;
  await pinItem(host, id);
  return { message: `Pinned ${describeItem(host.view, id)}: it stays in every request.` };
}

export async function handleUnpinCommand(args: string, context: Context): Promise<CommandResult> {
  const { host } = context;
  const id = await selectItemId(args, context, "Unpin", (each) => host.view.pins.includes(each));
  if (id === undefined) return undefined;
  const { lastEditId } = host.view;
  await unpinItem(host, id);
  return host.view.lastEditId === lastEditId
    ? { message: `Unpinned ${describeItem(host.view, id)}.` }
    : describeLastEdit(context);
}

export async function handleDropCommand(args: string, context: Context): Promise<CommandResult> {
  const retainedIds = protectedIds(context.host.view);
  const id = await selectItemId(args, context, "Drop", (each) => !retainedIds.has(each));
  if (id === undefined) return undefined;
  await dropItem(context.host, id);
  return describeLastEdit(context);
}

/** `/history #12` opens item 12. Any other argument is a search query. */
export async function handleHistoryCommand(args: string, { host, ui }: Context): Promise<CommandResult> {
  if (!args && !ui) throw new UsageError("Give a query or an item id, like /history ECONNRESET or /history #12.");
  const query = args || (await ui?.askText({ title: "Search the history" }));
  if (!query) return undefined;
  let id = query.startsWith("#") ? parseItemId(query) : undefined;
  if (id === undefined) {
    const matches = Iterator.from(host.log.search({ query })).take(MAX_MATCH_COUNT);
    const options = matches.map((match) => createMatchOption(match, query)).toArray();
    if (!options.length) throw new PilcrowError(`Nothing in this session holds "${query}".`);
    if (!ui) return { message: options.map(({ label, detail }) => `${detail}: ${label}`).join("\n") };
    id = await ui.choose({ title: `History: ${query}`, options });
  }
  if (id === undefined) return undefined;
  const text = host.log.getFullText(id);
  if (!text) throw new UsageError(`There is no item ${id} with any text.`);
  if (!ui) return { message: text };
  const title = `Item #${id}`;
  ui.showText(title, text, "plain");
  if (await ui.confirm({ title }, "Close", "Bring it back into the context")) await restoreItem(host, id);
  return undefined;
}

function createMatchOption({ entry, lines }: Match, query: string): ChoiceOption<number> {
  const line = lines[0]?.text ?? "";
  const start = Math.max(0, line.toLowerCase().indexOf(query.toLowerCase()) - MATCH_PREFIX_CHARS);
  return {
    value: entry.id,
    label: (start ? "…" : "") + line.slice(start).toWellFormed(),
    detail: `#${entry.id} · ${entry.type === "result" ? entry.tool : entry.type} · window ${entry.window}`,
  };
}
