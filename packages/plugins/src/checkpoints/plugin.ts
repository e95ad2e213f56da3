// Checkpoints the workspace around each prompt, and provides /rewind, /undo, /redo and /diff.
import { getErrorMessage, PilcrowError, raceAbort } from "@pilcrow/core";
import type { Plugin, PluginHost, SessionOptions, SlashCommand } from "@pilcrow/session";
import type * as handlers from "./commands.ts";
import { SessionCheckpoints } from "./session-checkpoints.ts";

const checkpointsByHost = new WeakMap<PluginHost, SessionCheckpoints>();

function getCheckpoints(host: PluginHost): SessionCheckpoints {
  const checkpoints = checkpointsByHost.get(host);
  if (!checkpoints) throw new PilcrowError("This session has no checkpoints.");
  return checkpoints;
}

/** Returns a unified diff of the session's file changes. It names ignored files without their content. */
export async function readSessionDiff(host: PluginHost): Promise<string> {
  return (await import("./commands.ts")).readDiff(getCheckpoints(host), false);
}

/** Restores the conversation to its state before entry `id`, and tells the model which files then differ from it. */
export async function rewindConversation(host: PluginHost, id: number): Promise<void> {
  await (await import("./commands.ts")).runRewind(getCheckpoints(host), { targetId: id, scope: "conversation" });
}

function defineCommand(
  usage: string,
  description: string,
  handler: keyof typeof handlers & `handle${string}`,
): SlashCommand {
  const [name = "", argumentHint] = usage.split(/ (.*)/);
  return {
    name,
    argumentHint,
    description,
    group: "Session",
    run: async (args, context) => (await import("./commands.ts"))[handler](args, getCheckpoints(context.host), context),
  };
}

async function inheritCheckpoints(checkpoints: SessionCheckpoints): Promise<void> {
  const { id, log, workspace } = checkpoints.host;
  const { parent, inherited } = log.info;
  if (!parent || log.entries({ types: ["user"], after: inherited }).next().value) return;
  try {
    (await checkpoints.getStore()).copySession(parent, id, inherited);
  } catch (error) {
    workspace.warn(`Cannot copy the checkpoints of session ${parent}. ${getErrorMessage(error)}`);
  }
}

export function createCheckpointsPlugin({ ephemeral = false }: SessionOptions): Plugin {
  let checkpoints: SessionCheckpoints | undefined;
  return {
    commands: [
      defineCommand("rewind [id]", "take files or conversation back", "handleRewindCommand"),
      defineCommand("undo", "take back the last prompt", "handleUndoCommand"),
      defineCommand("redo", "take back the last rewind", "handleRedoCommand"),
      defineCommand("diff [last]", "show the changes to files", "handleDiffCommand"),
    ],
    attach(host) {
      const attached = new SessionCheckpoints(host, ephemeral);
      checkpoints = attached;
      checkpointsByHost.set(host, attached);
      host.subscribe((event) => {
        if (event.type === "entry" && event.entry.type === "user" && !event.entry.steer)
          attached.startPrompt(event.entry.id);
        if (event.type === "request") attached.scheduleBackgroundScan();
        // The task runs before `Session.prompt` resolves, and after every `afterTurn` hook.
        if (event.type === "turn_end") void host.runAtStepBoundary(() => attached.endPrompt());
      });
      return inheritCheckpoints(attached);
    },
    // A turn that throws has no `turn_end` event.
    beforePrompt: () => checkpoints?.endPrompt().then(() => undefined),
    async beforeToolCall(call, { signal }) {
      if (checkpoints) await raceAbort(checkpoints.prepareForCall(call), signal, 0);
      return undefined;
    },
    afterToolCall: (call, output) => void checkpoints?.recordOutput(call, output),
    close: () => checkpoints?.close(),
  };
}
