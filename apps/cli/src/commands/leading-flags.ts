import { UsageError } from "@pilcrow/core";
import type { Command } from "commander";

/** Forwards flags given before the subcommand's name to `action`. Throws for a flag that `action` does not accept. */
export function forwardLeadingFlags(command: Command, action: Command): void {
  const program = command.parent;
  for (const option of program?.options ?? []) {
    const key = option.attributeName();
    const value = program?.getOptionValue(key);
    if (program?.getOptionValueSource(key) !== "cli" || option.negate !== (value === false)) continue;
    if (!action.options.some(({ long }) => long === option.long)) {
      const name = action === command ? command.name() : `${command.name()} ${action.name()}`;
      throw new UsageError(`${option.long} does not apply to \`pilcrow ${name}\`. See: pilcrow ${name} --help`);
    }
    if (Array.isArray(value)) action.setOptionValue(key, [...value, ...(action.getOptionValue(key) ?? [])]);
    else if (action.getOptionValueSource(key) !== "cli") action.setOptionValue(key, value);
  }
}
