// Locates other agents' configuration directories. It reads no file.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import type { Env } from "@pilcrow/session";
import { resolvePath } from "@pilcrow/tools";

export const AGENTS = {
  pi: { title: "Pi", variable: "PI_CODING_AGENT_DIR", defaultPath: ".pi/agent" },
  claude: { title: "Claude Code", variable: "CLAUDE_CONFIG_DIR", defaultPath: ".claude" },
  codex: { title: "Codex", variable: "CODEX_HOME", defaultPath: ".codex" },
};
export type AgentName = keyof typeof AGENTS;
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];

export function getAgentDirectory(name: AgentName, env: Env): string {
  const { variable, defaultPath } = AGENTS[name];
  return env[variable] ? resolvePath(".", env[variable]) : path.join(env.HOME || homedir(), defaultPath);
}

export const listInstalledAgents = (env: Env): AgentName[] =>
  AGENT_NAMES.filter((name) => existsSync(getAgentDirectory(name, env)));
