import { formatLocalTime, idsOf, PilcrowError, splitUserMessage } from "@pilcrow/core";
import { readTimeline, rewindConversation } from "@pilcrow/plugins/checkpoints";
import { listSessionFacts, type SessionOptions } from "@pilcrow/session";
import { abbreviateHome } from "@pilcrow/tools";
import { showChoiceDialog } from "../dialogs/choice-dialog.ts";
import { MAX_LISTED_OPTIONS } from "../dialogs/list.ts";
import { pickSession } from "../dialogs/session-picker.ts";
import { formatMention } from "../editor/completion.ts";
import { formatDefinitionList } from "../lines.ts";
import { style } from "../style.ts";
import type { CommandHost } from "./host.ts";

function switchSession(host: CommandHost, options: SessionOptions): Promise<void> {
  host.requireIdle();
  return host.runWithSpinner("Opening the session", () => host.openSession({ cwd: host.workspace.cwd, ...options }));
}

function requirePersistence(host: CommandHost): void {
  if (host.options.ephemeral) throw new PilcrowError("This run stores nothing (--no-session).");
}

export const handleNewCommand = (host: CommandHost): Promise<void> => switchSession(host, host.session.config);

export async function handleResumeCommand(host: CommandHost, args: string): Promise<void> {
  host.requireIdle();
  requirePersistence(host);
  const session = args || (await pickSession(host.display, host.workspace, host.session.id));
  // The resumed session's stored configuration overrides the flags of this run, except a model given with --base-url.
  const modelOverride = host.options.baseUrl ? {} : { model: undefined };
  if (session)
    await switchSession(host, {
      session,
      ...modelOverride,
      thinking: undefined,
      contextMode: undefined,
      contextBudget: undefined,
    });
}

export function handleForkCommand(host: CommandHost): Promise<void> {
  requirePersistence(host);
  return switchSession(host, { ...host.session.config, fork: host.session.id });
}

export function handleSessionCommand({ session, display }: CommandHost): void {
  const rows = listSessionFacts(session, abbreviateHome);
  display.printBlock((width) => [style.bold("Session"), ...formatDefinitionList(rows, width)]);
}

export async function handleTreeCommand(host: CommandHost): Promise<void> {
  host.requireIdle();
  const { session } = host;
  const visibleIds = new Set(session.view.items.flatMap(idsOf));
  const messages = Iterator.from(session.log.entries({ types: ["user"], newestFirst: true }));
  const messageOptions = messages
    .take(MAX_LISTED_OPTIONS)
    .map(({ id, at, text }) => ({
      value: id,
      label: splitUserMessage(text).typedText.slice(0, 600),
      detail: `#${id} · ${formatLocalTime(at)}${visibleIds.has(id) ? "" : " · in history"}`,
    }))
    .toArray();
  // The conversation before a rewind is the end of the branch that the rewind left.
  const branchOptions = readTimeline(session.log)
    .filter(({ rewind, label }) => label && rewind?.isComplete && rewind.scope !== "files")
    .map(({ id, at, label }) => ({
      value: id,
      label: `Return to the branch that ends with: ${label}`,
      detail: `#${id} · ${formatLocalTime(at)}`,
    }));
  const options = [...messageOptions, ...branchOptions].sort((a, b) => b.value - a.value).slice(0, MAX_LISTED_OPTIONS);
  if (!options.length) throw new PilcrowError("There is no message to go back to yet.");
  const text = "The context becomes what it was before it. Files stay as they are.";
  const id = await showChoiceDialog(host.display, { title: "Go back to which message?", text, options });
  if (id === undefined) return;
  await rewindConversation(session, id);
  if (session.log.get(id)?.type !== "user") return;
  const { typedText, fileNames: files } = splitUserMessage(session.log.getFullText(id) ?? "");
  const mentions = files.filter((name) => !typedText.includes(name)).map(formatMention);
  host.restoreDrafts([mentions.join("") + typedText]);
}
