import { UsageError } from "@pilcrow/core";
import { Argument, type Command, InvalidArgumentError } from "commander";
import { EXIT_CODES } from "../exit.ts";
import { AGENT_NAMES, type AgentName, getAgentDirectory, listInstalledAgents } from "../migrate/locations.ts";
import { CATEGORIES, type Category } from "../migrate/plan.ts";
import { type MigrationOptions, runMigration } from "../migrate/run-migration.ts";

function parseCategories(text: string): Category[] {
  const names = text.split(",").map((name) => name.trim());
  const unknownName = names.find((name) => !CATEGORIES.some((category) => category === name));
  if (unknownName !== undefined)
    throw new InvalidArgumentError(`"${unknownName}" is not one of ${CATEGORIES.join(", ")}.`);
  return CATEGORIES.filter((category) => names.includes(category));
}

export function registerMigrateCommand(command: Command): void {
  command
    .addArgument(new Argument("[agents...]", "default: each that is installed").choices(AGENT_NAMES))
    .option("-y, --yes", "copy without asking")
    .option("--dry-run", "only list what would be copied")
    .option("--only <categories>", `some of ${CATEGORIES.join(",")}`, parseCategories)
    .option("--replay", "replay recent sessions afterwards, without asking")
    .action(async (requestedAgents: AgentName[], options: MigrationOptions) => {
      const installedAgents = listInstalledAgents(process.env);
      const expectedAgents = requestedAgents.length || !installedAgents.length ? requestedAgents : installedAgents;
      const missingAgents = (expectedAgents.length ? expectedAgents : AGENT_NAMES).filter(
        (name) => !installedAgents.includes(name),
      );
      if (missingAgents.length) {
        const directories = missingAgents.map((name) => getAgentDirectory(name, process.env));
        throw new UsageError(`Found no configuration in ${directories.join(", ")}.`);
      }
      if (!(await runMigration([...new Set(expectedAgents)], options))) process.exitCode = EXIT_CODES.failed;
    });
}
