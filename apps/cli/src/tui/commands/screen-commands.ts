// The slash commands that require the terminal. Their handlers are loaded on first use.

import type { SessionCommand } from "@pilcrow/session";
import { hasCommandSyntax } from "@pilcrow/session";
import type * as handlers from "./handlers.ts";
import type { CommandHost } from "./host.ts";

type CommandRow = [usage: string, description: string, handler: keyof typeof handlers];

const COMMAND_ROWS: Record<NonNullable<SessionCommand["group"]>, CommandRow[]> = {
  Context: [["context", "see what fills the context", "handleContextCommand"]],
  Session: [
    ["new", "start a new session", "handleNewCommand"],
    ["resume [id | name]", "continue an earlier session", "handleResumeCommand"],
    ["session", "show its id, size and cost", "handleSessionCommand"],
    ["fork", "go on in a copy of this session", "handleForkCommand"],
    ["tree", "go back to a message and branch", "handleTreeCommand"],
    ["copy", "copy the last answer", "handleCopyCommand"],
    ["prompts", "search what you typed before", "handlePromptsCommand"],
  ],
  Setup: [
    ["login [provider]", "store an API key", "handleLoginCommand"],
    ["logout [provider]", "remove a stored key", "handleLogoutCommand"],
    ["settings", "change your settings", "handleSettingsCommand"],
    ["reload", "read the configuration again", "handleReloadCommand"],
    ["help", "list commands and keys", "handleHelpCommand"],
    ["quit", "leave", "handleQuitCommand"],
  ],
};

export function createScreenCommands(host: CommandHost): SessionCommand[] {
  return Object.entries(COMMAND_ROWS).flatMap(([group, rows]) =>
    rows.map(([usage, description, handler]): SessionCommand => {
      const [name = "", argumentHint] = usage.split(/ (.*)/);
      const run = async (args: string): Promise<undefined> => {
        const loadedHandlers = await import("./handlers.ts");
        await loadedHandlers[handler](host, args);
      };
      return { name, argumentHint, description, group: group as SessionCommand["group"], run };
    }),
  );
}

/** Returns true if `text` has the form of a slash command or a shell command. */
export const isCommand = (text: string): boolean => text.startsWith("!") || hasCommandSyntax(text);
