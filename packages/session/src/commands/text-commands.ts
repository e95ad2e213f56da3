// Commands that show a summary or a notes file, and offer to edit it.
import { formatCount, formatTokens, isSummaryNotice, oneLine, PilcrowError, scaled } from "@pilcrow/core";
import { rewriteNotice, writeNote } from "../context-actions.ts";
import type { CommandContext, CommandResult, UserInterface } from "../plugin.ts";
import type { Session } from "../session.ts";

type Context = CommandContext<Session>;

const PREVIEW_BYTES = 400;

/** Returns true if the user changed `text` and `save` stored it. Text that cannot be stored goes to the prompt editor. */
async function showAndEditText(
  ui: UserInterface,
  title: string,
  text: string,
  save: (text: string) => Promise<void>,
): Promise<boolean> {
  if (text) ui.showText(title, text, "markdown");
  const shouldEdit = text
    ? await ui.confirm({ title }, "Leave it as it is", "Edit it in $EDITOR")
    : await ui.confirm({ title: `Create ${title}?` }, "No", "Write it in $EDITOR");
  if (!shouldEdit) return false;
  const editedText = await ui.editText(text);
  if (editedText.trimEnd() === text.trimEnd()) return false;
  await save(editedText).catch((error) => {
    ui.restoreDraft(editedText);
    throw error;
  });
  return true;
}

export async function handleSummaryCommand(_args: string, { host, ui }: Context): Promise<CommandResult> {
  const { view } = host;
  const summaries = view.items.filter((item) => item.type === "notice").filter(isSummaryNotice);
  if (!summaries.length) throw new PilcrowError("The context holds no summary. /compact writes one.");
  if (!ui) return { message: summaries.map(({ text }) => text).join("\n\n") };
  const options = summaries.map((item) => ({
    value: item,
    label: `${item.kind} #${item.id}`,
    detail: `${formatTokens(scaled(view, item.size))} · ${oneLine(item.text, PREVIEW_BYTES)}`,
  }));
  const item = summaries.length > 1 ? await ui.choose({ title: "Which summary?", options }) : summaries[0];
  if (item) await showAndEditText(ui, `Summary #${item.id}`, item.text, (text) => rewriteNotice(host, item.id, text));
  return undefined;
}

export async function handleNotesCommand(args: string, { host, ui }: Context): Promise<CommandResult> {
  const { notes } = host.view;
  if (!args && !notes.length) throw new PilcrowError("There are no notes yet. /notes plan.md writes one.");
  const options = notes.map(({ path, text }) => ({
    value: path,
    label: path,
    detail: `${formatCount(text.split("\n").length, "line")} · ${oneLine(text, PREVIEW_BYTES)}`,
  }));
  if (!args && !ui) return { message: options.map(({ label, detail }) => `${label}: ${detail}`).join("\n") };
  const path = args || (await ui?.choose({ title: "Notes", options }));
  if (!path) return undefined;
  const text = notes.find((note) => note.path === path)?.text ?? "";
  if (!ui && !text) throw new PilcrowError(`There is no notes file ${path}.`);
  if (!ui) return { message: text };
  const isSaved = await showAndEditText(ui, path, text, (editedText) => writeNote(host, path, editedText));
  return isSaved ? { message: `Saved ${path}.` } : undefined;
}
