// The `subagent` tool, `/agents` and `/review`. Every run loads this file, so it imports the rest lazily.
import { defineTool, PilcrowError, type Tool } from "@pilcrow/core";
import { listAgentDirectories, type Plugin, type PluginHost, type Workspace } from "@pilcrow/session";
import pLimit from "p-limit";
import * as z from "zod";
import type { AgentDefinition } from "./definitions.ts";
import { TOOL_DESCRIPTION } from "./prompts.ts";

const DEFAULT_MAX_PARALLEL = 4;
const AGENT_LIST_BYTES = 4000;

const parameters = z.object({
  prompt: z.string().min(1),
  context: z.enum(["fresh", "fork"]).optional(),
  access: z.enum(["read", "write"]).optional(),
  agent: z.string().optional(),
});

function createSubagentTool(getHost: () => PluginHost, agents: readonly AgentDefinition[], maxParallel: number): Tool {
  const limitConcurrency = pLimit(maxParallel);
  const agentLines = agents.map(({ name, description }) => `\n- ${name}: ${description}`).join("");
  const agentList =
    agentLines.length <= AGENT_LIST_BYTES ? agentLines : ` ${agents.map(({ name }) => name).join(", ")}`;
  return defineTool({
    name: "subagent",
    description: TOOL_DESCRIPTION + (agentList && ` agent may be:${agentList}`),
    parameters,
    // Each call of the sub-agent has its own permission check.
    effect: "read",
    concurrency: ({ access }) => ((access ?? "read") === "read" ? "parallel" : "sequential"),
    async run({ prompt, context, access, agent: agentName }, toolContext) {
      const agent = agents.find(({ name }) => name === agentName?.trim().toLowerCase());
      if (agentName?.trim() && !agent) {
        throw new PilcrowError(
          `There is no agent "${agentName}". Omit agent${agents.map(({ name }) => `, or use ${name}`).join("")}.`,
        );
      }
      const { runSubagent } = await import("./run.ts");
      const title = agent ? `${agent.name}: ${prompt}` : prompt;
      const task = { title, prompt, isFork: context === "fork", isReadOnly: access !== "write", agent };
      return limitConcurrency(() => {
        toolContext.signal.throwIfAborted();
        return runSubagent(getHost(), task, toolContext);
      });
    },
  });
}

export async function createSubagentsPlugin(workspace: Workspace): Promise<Plugin> {
  const directories = listAgentDirectories(workspace);
  const agents = directories.length
    ? (await import("./definitions.ts")).loadAgentDefinitions(workspace, directories)
    : [];
  const maxParallel = workspace.settings.subagents?.maxParallel ?? DEFAULT_MAX_PARALLEL;
  let attachedHost: PluginHost;
  return {
    isParentOnly: true,
    hasBuiltInTools: true,
    tools: [createSubagentTool(() => attachedHost, agents, maxParallel)],
    attach(host) {
      attachedHost = host;
    },
    commands: [
      {
        name: "agents",
        argumentHint: "[id]",
        description: "read a sub-agent's transcript",
        group: "Session",
        run: async (args, context) => (await import("./commands.ts")).handleAgentsCommand(args, context),
      },
      {
        name: "review",
        argumentHint: "[focus]",
        description: "have a fresh agent review this session's changes",
        progressLabel: "Reviewing",
        run: async (args, context) => (await import("./commands.ts")).handleReviewCommand(args, context),
      },
    ],
  };
}
