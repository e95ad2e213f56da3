// Stores the user's trust decision and allow rules for each project, in the home directory, which no project can write.
import { existsSync } from "node:fs";
import path from "node:path";
import { PERMISSION_MODES } from "@pilcrow/tools";
import * as z from "zod";
import { readConfig, writeConfigValue } from "./files.ts";
import type { Settings } from "./settings.ts";

const projectsSchema = z.record(
  z.string(),
  z.object({ trusted: z.boolean().optional(), allow: z.array(z.string()).optional() }),
);
export type ProjectDecisions = z.infer<typeof projectsSchema>[string];

/** Project files that can run code or replace the system prompt. */
const TRUST_GATED_FILES = [
  ...["SYSTEM.md", "APPEND_SYSTEM.md", "mcp.json", "extensions", "skills", "prompts", "agents"].map(
    (name) => `.pilcrow/${name}`,
  ),
  ".agents/skills",
  ".claude/agents",
  ".mcp.json",
];
const UNGATED_SETTINGS = [
  "contextMode",
  "contextBudget",
  "auto",
  "window",
  "graph",
  "retry",
  "defaultThinkingLevel",
  "deny",
  "ask",
];

const getProjectsFilePath = (home: string) => path.join(home, "projects.json");

export function readProjectDecisions(home: string, cwd: string): ProjectDecisions {
  return readConfig(getProjectsFilePath(home), projectsSchema)?.[cwd] ?? {};
}

export function recordDecision(home: string, cwd: string, decision: ProjectDecisions): void {
  writeConfigValue(getProjectsFilePath(home), [cwd], { ...readProjectDecisions(home, cwd), ...decision });
}

export const listTrustGatedFiles = (cwd: string): string[] =>
  TRUST_GATED_FILES.filter((name) => existsSync(path.join(cwd, name)));

/** Returns the project settings that cannot redirect a provider, loosen permissions or run code, and the keys of the others. */
export function filterUntrustedSettings(
  project: Settings,
  user: Settings,
): { settings: Settings; ignoredKeys: string[] } {
  const getStrictness = (mode: Settings["permissions"]) => PERMISSION_MODES.indexOf(mode ?? "ask");
  const isHarmless = (key: string) =>
    UNGATED_SETTINGS.includes(key) ||
    key === "compaction" ||
    (key === "memory" && !project.memory) ||
    (key === "permissions" && getStrictness(project.permissions) <= getStrictness(user.permissions));
  const { model, ...compaction } = project.compaction ?? {};
  const allowedEntries = Object.entries(project).filter(([key]) => isHarmless(key));
  return {
    settings: { ...Object.fromEntries(allowedEntries), compaction },
    ignoredKeys: [...Object.keys(project).filter((key) => !isHarmless(key)), ...(model ? ["compaction.model"] : [])],
  };
}
