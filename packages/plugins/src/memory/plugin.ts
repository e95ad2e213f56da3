// The memory plugin. Every run loads this file, so it imports the rest of the feature lazily.

import type { Plugin, SessionOptions, SlashCommand, Workspace } from "@pilcrow/session";
import { isMemoryEnabled } from "@pilcrow/session";
import { listMemories } from "@pilcrow/store";

const ADDS_A_MEMORY = /(?:^|[;&|(\n]|\bnpx|\bnode)[ \t]*(?:[\w.~/-]*\/)?pilcrow(?:\.js)?\s+memory\s+(?:add|accept)\b/;

export async function loadMemoryPlugins(workspace: Workspace, options: SessionOptions): Promise<Plugin[]> {
  const manual: Plugin = { commands: [createMemoryCommand(options)], beforeToolCall: denyMemoryCommands };
  if (!isMemoryEnabled(workspace, options)) return [manual];
  const archive = workspace.env.OPENVIKING_URL?.trim()
    ? (await import("../openviking/plugin.ts")).createOpenVikingPlugin(workspace)
    : undefined;
  let sessionId = "";
  const local: Plugin = {
    attach({ id }) {
      sessionId = id;
    },
    wrapSummariser: (next) => async (job) =>
      (await import("./learn.ts")).summariseAndLearn(workspace, sessionId, job, next),
    async beforePrompt(text, { host }) {
      const memories = listMemories(workspace.store(), workspace.cwd);
      if (!memories.length && !archive) return [];
      const { recallMemories } = await import("./recall.ts");
      return recallMemories(host, text, memories, archive?.search);
    },
  };
  return archive ? [manual, local, archive] : [manual, local];
}

function createMemoryCommand({ ephemeral }: SessionOptions): SlashCommand {
  return {
    name: "memory",
    description: "list memories, or: add [--global] <text>, search <words>, accept <ids>, rm <ids>",
    async run(args, { host }) {
      if (ephemeral) return { message: "With --no-session there are no memories. Use `pilcrow memory` in a shell." };
      const { runMemoryCommand } = await import("./command.ts");
      return { message: runMemoryCommand(host.workspace, args) };
    },
  };
}

/** A memory added or accepted by command counts as the user's, so the model may not run that command. */
const denyMemoryCommands: Plugin["beforeToolCall"] = ({ metadata }) =>
  ADDS_A_MEMORY.test(metadata.command ?? "")
    ? "Only the user adds memories. Tell them that they can type: /memory add <text>"
    : undefined;
