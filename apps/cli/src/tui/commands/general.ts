import { getAssistantText, PilcrowError, raceAbort } from "@pilcrow/core";
import { formatCommandUsage } from "@pilcrow/session";
import { showChoiceDialog } from "../dialogs/choice-dialog.ts";
import { formatDefinitionList, toSanitizedLine } from "../lines.ts";
import { style } from "../style.ts";
import type { CommandHost } from "./host.ts";

const KEY_DESCRIPTIONS: [string, string][] = [
  ["enter", "send, or steer the running turn"],
  ["alt+enter, alt+↑", "queue a follow-up; take it back"],
  ["ctrl+j, shift+enter", "start a new line"],
  ["esc", "interrupt, keeping what was done"],
  ["ctrl+b", "move a command to the background"],
  ["ctrl+o", "show folded output and thinking"],
  ["ctrl+g", "write in $EDITOR"],
  ["↑ ↓, ctrl+r", "recall or search earlier prompts"],
  ["ctrl+l, shift+tab", "choose the model; the thinking"],
  ["ctrl+c, ctrl+d", "clear the editor; quit"],
  ["ctrl+p, alt+p", "cycle through --models"],
  ["ctrl+v", "paste an image"],
  ["@path", "attach a file or an image"],
  ["!command, !!command", "run it; !! keeps it to yourself"],
];
const CLIPBOARD_TIMEOUT_MS = 3000;

export function handleHelpCommand({ display, commands }: CommandHost): void {
  const commandsByGroup = Map.groupBy(commands.commands, ({ group }): string => group ?? "Added");
  const sections: [string, [string, string][]][] = [
    ...["Context", "Session", "Setup", "Added"].map((title): [string, [string, string][]] => [
      title,
      (commandsByGroup.get(title) ?? []).map((command) => [
        formatCommandUsage(command),
        toSanitizedLine(command.description),
      ]),
    ]),
    ["Keys", KEY_DESCRIPTIONS],
    [
      "Rebound keys",
      [...display.keybindings.bindings].map(([id, keys]) => [toSanitizedLine(keys.join(", ")) || "none", id]),
    ],
  ];
  for (const [title, rows] of sections) {
    if (rows.length) display.printBlock((width) => [style.bold(title), ...formatDefinitionList(rows, width, 23)]);
  }
}

export const handleQuitCommand = (host: CommandHost): void => host.quit();

/** Returns false if the system has no usable clipboard. */
async function writeSystemClipboard(text: string): Promise<boolean> {
  const { default: clipboard } = await import("clipboardy");
  const result = clipboard.write(text).then(
    () => true,
    () => false,
  );
  return (await raceAbort(result, AbortSignal.timeout(CLIPBOARD_TIMEOUT_MS))) ?? false;
}

export async function handleCopyCommand(host: CommandHost): Promise<void> {
  const replies = host.session.log.entries({ types: ["assistant"], newestFirst: true });
  const text = Iterator.from(replies)
    .map(({ parts }) => getAssistantText(parts))
    .find(Boolean);
  if (!text) throw new PilcrowError("There is no answer to copy yet.");
  // Over SSH, only the terminal (through OSC 52) can access the user's clipboard.
  const isCopied = !process.env.SSH_CONNECTION && (await writeSystemClipboard(text));
  if (!isCopied) process.stdout.write(`\x1b]52;c;${Buffer.from(text).toString("base64")}\x07`);
  host.printInfo(isCopied ? "Copied the last answer." : "Asked the terminal to copy the last answer.");
}

export async function handlePromptsCommand({ display, composer }: CommandHost): Promise<void> {
  const texts = [...new Set(composer.history.texts.toReversed())].filter((text) => text !== "/prompts");
  const options = texts.map((text) => ({ value: text, label: text.slice(0, 2000) }));
  const text = await showChoiceDialog(display, { title: "What you typed before", options });
  if (text) composer.restoreDrafts([text]);
}
