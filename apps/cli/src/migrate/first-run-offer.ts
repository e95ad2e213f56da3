import { existsSync } from "node:fs";
import path from "node:path";
import { getHomeDirectory } from "@pilcrow/session";
import { listInstalledAgents } from "./locations.ts";

/** Runs the migration if Pilcrow has no session store yet and another agent is installed. */
export async function offerMigrationOnFirstRun(): Promise<void> {
  if (existsSync(path.join(getHomeDirectory(process.env), "sessions.db"))) return;
  const agents = listInstalledAgents(process.env);
  if (agents.length === 0) return;
  console.log("Welcome to Pilcrow. It can copy your setup from:\n");
  await (await import("./run-migration.ts")).runMigration(agents);
}
