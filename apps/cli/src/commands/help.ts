// Without this command, `pilcrow help` would be sent to the model as a prompt.
import { UsageError } from "@pilcrow/core";
import type { Command } from "commander";

export function registerHelpCommand(command: Command): void {
  command.argument("[command...]").action((names: string[]) => {
    const targetCommand = names.reduce(
      (parent, name) => parent?.commands.find((subcommand) => subcommand.name() === name),
      command.parent ?? undefined,
    );
    if (!targetCommand)
      throw new UsageError(`There is no command "${names.join(" ")}". To make it a prompt, put it all in quotes.`);
    targetCommand.outputHelp();
  });
}
