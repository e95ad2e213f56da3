// The RPC commands that run, queue or interrupt work.
import { getErrorMessage, oneLine } from "@pilcrow/core";
import {
  appendAttachmentText,
  compactContext,
  createRedactor,
  type Input,
  QUEUE_MODES,
  runUserCommand,
} from "@pilcrow/session";
import * as z from "zod";
import { printWarning } from "../exit.ts";
import { getEditSummary } from "./event-stream.ts";
import { printRecord, toPiCompaction } from "./messages.ts";
import { defineRpcCommand, type RpcCommand } from "./rpc-command.ts";
import type { Delivery, QueueModes } from "./rpc-session.ts";

const messageShape = {
  message: z.string(),
  images: z.array(z.object({ data: z.base64(), mimeType: z.string() })).optional(),
};

function toInput({ message, images = [] }: z.infer<z.ZodObject<typeof messageShape>>): Input {
  return { text: message, attachments: images.map((image, index) => ({ name: `image ${index + 1}`, image })) };
}

const defineQueueCommand = (delivery: Delivery): RpcCommand =>
  defineRpcCommand(messageShape, ({ rpcSession }, fields) => {
    rpcSession.queuePrompt(toInput(fields), delivery);
    return { disposition: "queued" };
  });

const defineQueueModeCommand = (key: keyof QueueModes): RpcCommand =>
  defineRpcCommand({ mode: z.enum(QUEUE_MODES) }, ({ rpcSession }, { mode }) => {
    rpcSession.queueModes = { ...rpcSession.queueModes, [key]: mode };
  });

export const PROMPT_COMMANDS: Record<string, RpcCommand> = {
  prompt: defineRpcCommand(
    { ...messageShape, streamingBehavior: z.enum(["steer", "followUp"]).optional() },
    async ({ rpcSession, respond }, fields) => {
      if (rpcSession.isStreaming && fields.streamingBehavior) {
        rpcSession.queuePrompt(toInput(fields), fields.streamingBehavior);
        return { disposition: "queued" };
      }
      await rpcSession.startPrompt(toInput(fields), () => respond({ disposition: "started" }));
      return { disposition: "handled" };
    },
  ),
  steer: defineQueueCommand("steer"),
  follow_up: defineQueueCommand("followUp"),
  set_steering_mode: defineQueueModeCommand("steeringMode"),
  set_follow_up_mode: defineQueueModeCommand("followUpMode"),
  clear_queue: ({ rpcSession }) => rpcSession.clearQueue(),
  abort: ({ rpcSession }) => rpcSession.abort(),
  abort_retry: ({ rpcSession }) => (rpcSession.eventStream.isRetrying ? rpcSession.abort() : undefined),
  abort_bash: ({ rpcSession }) => rpcSession.abortShellCommands(),

  compact: defineRpcCommand({ customInstructions: z.string().optional() }, async ({ rpcSession, session }, fields) => {
    rpcSession.isCompacting = true;
    try {
      await compactContext(session, fields.customInstructions);
    } finally {
      rpcSession.isCompacting = false;
    }
    const [edit] = session.log.entries({ types: ["edit"], newestFirst: true });
    return edit && toPiCompaction(edit, getEditSummary(session, edit));
  }),

  bash: defineRpcCommand(
    { command: z.string().min(1), excludeFromContext: z.boolean().optional() },
    async ({ rpcSession, session, requestId }, { command, excludeFromContext }) => {
      const controller = new AbortController();
      const redact = createRedactor(session.workspace);
      rpcSession.shellControllers.add(controller);
      const { text, details } = await runUserCommand(session, command, controller.signal, (delta) =>
        printRecord({ type: "bash_execution_update", id: requestId, delta: redact(delta) }),
      ).finally(() => rpcSession.shellControllers.delete(controller));
      if (!excludeFromContext) {
        // During a run this resolves only at the next step boundary, so the response does not wait for it.
        appendAttachmentText(session, `$ ${oneLine(command, 100)}`, `The user ran: ${command}\n${text}`).catch(
          (error) => printWarning(getErrorMessage(error)),
        );
      }
      const cancelled = controller.signal.aborted;
      return { output: redact(text), exitCode: details?.exitCode, cancelled, truncated: false };
    },
  ),
};
