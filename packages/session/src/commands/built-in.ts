// The commands that work without a screen. Their handlers are loaded at first use.
import type { CommandContext, CommandResult, SlashCommand } from "../plugin.ts";
import type { Session } from "../session.ts";
import type * as handlers from "./handlers.ts";

type Command = SlashCommand<Session>;
type CommandRow = [usage: string, description: string, handler: keyof typeof handlers, progressLabel?: string];

const COMMAND_ROWS: Record<NonNullable<Command["group"]>, CommandRow[]> = {
  Context: [
    ["mode [name]", "choose how the context is managed", "handleModeCommand", "Changing the mode"],
    ["budget [tokens]", "limit the size of a request", "handleBudgetCommand", "Changing the budget"],
    ["compact [instructions]", "summarise the older part", "handleCompactCommand", "Compacting"],
    ["new-context [notes]", "start a fresh window", "handleNewContextCommand", "Opening a window"],
    ["summary", "read or edit a summary", "handleSummaryCommand"],
    ["notes [path]", "read or edit the agent's notes", "handleNotesCommand"],
    ["history <query>", "search, open and bring back", "handleHistoryCommand"],
    ["pin [id | instruction]", "keep an entry in every request", "handlePinCommand", "Pinning"],
    ["unpin [id]", "take a pin away", "handleUnpinCommand", "Unpinning"],
    ["drop [id]", "take an entry out of the context", "handleDropCommand", "Dropping"],
    ["undo-context", "revert the last context change", "handleUndoContextCommand", "Undoing"],
  ],
  Session: [
    ["name [name]", "name this session", "handleNameCommand"],
    ["session", "show its id, size and cost", "handleSessionCommand"],
    ["ps [stop id]", "list or stop background processes", "handleProcessesCommand", "Listing processes"],
  ],
  Setup: [
    ["model [name]", "choose the model", "handleModelCommand", "Changing the model"],
    ["thinking [level]", "choose how much it reasons", "handleThinkingCommand", "Changing the thinking level"],
    ["permissions [mode]", "choose what needs your approval", "handlePermissionsCommand"],
  ],
};

export const formatCommandUsage = ({ name, argumentHint }: Command): string =>
  `/${name}${argumentHint ? ` ${argumentHint}` : ""}`;

/** `listCommands` returns the commands that `/help` prints. */
export function listBuiltInCommands(listCommands: () => readonly Command[]): Command[] {
  const commands = Object.entries(COMMAND_ROWS).flatMap(([group, rows]) =>
    rows.map(([usage, description, handler, progressLabel]): Command => {
      const [name = "", argumentHint] = usage.split(/ (.*)/);
      const run = async (args: string, context: CommandContext<Session>): Promise<CommandResult> =>
        (await import("./handlers.ts"))[handler](args, context);
      return { name, argumentHint, description, progressLabel, group: group as Command["group"], run };
    }),
  );
  const formatHelp = (): string =>
    listCommands()
      .map((command) => `${formatCommandUsage(command).padEnd(24)} ${command.description}`)
      .join("\n");
  return [
    ...commands,
    { name: "help", description: "list commands", group: "Setup", run: () => ({ message: formatHelp() }) },
  ];
}
