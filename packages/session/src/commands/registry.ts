// Finds and parses slash commands, for every front end.
import { existsSync } from "node:fs";
import { UsageError } from "@pilcrow/core";
import type { SlashCommand } from "../plugin.ts";
import type { Session } from "../session.ts";
import { listBuiltInCommands } from "./built-in.ts";

export type SessionCommand = SlashCommand<Session>;

const COMMAND_SYNTAX = /^\/([^\s/]+)(?:\s+(.*))?$/s;
const ALIASES: ReadonlyMap<string, string> = new Map([
  ["exit", "quit"],
  ["clear", "new"],
]);
const FILE_EXTENSION = /\.\w+\W*$/;

export const hasCommandSyntax = (text: string): boolean => COMMAND_SYNTAX.test(text);

export class CommandRegistry {
  /** In order of precedence, with no name twice. */
  readonly commands: readonly SessionCommand[];

  /** With `screenCommands`, built-in commands take precedence over added ones. Without them, added ones do. */
  constructor(session: Session, screenCommands?: readonly SessionCommand[]) {
    const pluginCommands = session.runtime.plugins.flatMap(({ commands }) => commands ?? []);
    const builtIn = [...listBuiltInCommands(() => this.commands), ...pluginCommands.filter(({ group }) => group)];
    const added = pluginCommands.filter(({ group }) => !group);
    const all = screenCommands ? [...screenCommands, ...builtIn, ...added] : [...added, ...builtIn];
    this.commands = [...Map.groupBy(all, ({ name }) => name).values()].flatMap(([first]) => first ?? []);
  }

  /** Returns the command that `text` invokes, or undefined if `text` is a prompt. Throws for an unknown command. */
  parse(text: string): { command: SessionCommand; args: string } | undefined {
    const [, name, args = ""] = COMMAND_SYNTAX.exec(text) ?? [];
    if (name === undefined) return undefined;
    const builtInName = ALIASES.get(name) ?? name.toLowerCase();
    const command =
      this.commands.find((each) => each.name === name) ??
      this.commands.find((each) => each.group && each.name === builtInName);
    if (command) return { command, args: command.group ? args.trim() : args };
    const isPath = FILE_EXTENSION.test(name) || existsSync(`/${name.replace(/\W+$/, "") || name}`);
    if (isPath) return undefined;
    throw new UsageError(`There is no command /${name}. /help lists them. To send it as text, put a space first.`);
  }
}
