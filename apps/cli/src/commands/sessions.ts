import type { Command } from "commander";
import { registerListCommand, registerSearchCommand, registerShowCommand } from "./sessions/browse.ts";
import { registerPruneCommand, registerRemoveCommand } from "./sessions/remove.ts";
import { registerExportCommand, registerImportCommand } from "./sessions/transfer.ts";

export function registerSessionsCommand(command: Command): void {
  registerListCommand(command.command("list", { isDefault: true }));
  registerShowCommand(command.command("show"));
  registerSearchCommand(command.command("search"));
  registerImportCommand(command.command("import"));
  registerExportCommand(command.command("export"));
  registerRemoveCommand(command.command("rm"));
  registerPruneCommand(command.command("prune"));
}
