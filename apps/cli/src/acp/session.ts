// Adapts one session to the Agent Client Protocol.

import * as acp from "@agentclientprotocol/sdk";
import { PilcrowError, raceAbort, tokensOf, UsageError } from "@pilcrow/core";
import { listTodoItems, TODO_MARK } from "@pilcrow/plugins/todo";
import { createSession } from "@pilcrow/sdk";
import {
  type Approval,
  CommandRegistry,
  createHeadlessQueue,
  type SessionEvent,
  type SessionOptions,
} from "@pilcrow/session";
import { type ApprovalRequest, PERMISSION_MODES, type PermissionMode } from "@pilcrow/tools";
import { printWarning } from "../exit.ts";
import { describeEdit } from "../output/format.ts";
import { toInput, toMcpServers } from "./requests.ts";
import {
  createPlanUpdate,
  createReplayUpdates,
  createTextChunk,
  createToolUpdates,
  describeFileChange,
} from "./updates.ts";

export interface Editor {
  client: acp.AgentContext;
  supportsNotices: boolean;
}

export interface EditorSession {
  id: string;
  getModeState(): acp.SessionModeState;
  setMode(id: string): void;
  /** Sends the available commands, and the warnings buffered while the session opened. */
  sendInitialUpdates(): void;
  /** Sends the conversation so far. */
  replayHistory(): Promise<void>;
  submitPrompt(blocks: acp.ContentBlock[], signal: AbortSignal): Promise<acp.PromptResponse>;
  cancel(): void;
  close(): Promise<void>;
}

const MODE_NAMES: Record<PermissionMode, string> = { "read-only": "Read only", ask: "Ask", auto: "Auto" };
const STOP_REASONS = { done: "end_turn", limit: "max_turn_requests", aborted: "cancelled" } as const;

export async function openEditorSession(
  { client, supportsNotices }: Editor,
  request: acp.NewSessionRequest,
  options: SessionOptions,
): Promise<EditorSession> {
  let bufferedWarnings: string[] | undefined = [];
  const mcpServers = toMcpServers(request.mcpServers);
  const session = await createSession({
    ...options,
    cwd: request.cwd,
    mcpServers,
    warn: handleWarning,
    ask: requestApproval,
  });
  const sessionId = options.session ?? session.id;
  const { cwd } = session.runtime.workspace;
  const queue = createHeadlessQueue(session);
  const abortQueue = (): void => queue.abort();

  function sendUpdate(update: acp.SessionUpdate): Promise<void> {
    // The only failure is a closed connection, which ends the session anyway.
    return client.notify(acp.methods.client.session.update, { sessionId, update }).catch(() => {});
  }

  function sendNotice(severity: "info" | "warning", title: string): void {
    sendUpdate(
      supportsNotices
        ? { sessionUpdate: "notice", severity, title }
        : createTextChunk("agent_thought", `\n[${title}]\n`),
    );
  }

  function handleWarning(message: string): void {
    printWarning(message);
    if (bufferedWarnings) bufferedWarnings.push(message);
    else sendNotice("warning", message);
  }

  async function requestApproval(approvalRequest: ApprovalRequest, signal: AbortSignal): Promise<Approval> {
    const { callId, summary, args, rules } = approvalRequest;
    const choices: (acp.PermissionOption & { optionId: Approval })[] = [
      { optionId: "once", kind: "allow_once", name: "Allow" },
      { optionId: "session", kind: "allow_always", name: `Allow ${rules.join(", ")} in this session` },
      { optionId: "deny", kind: "reject_once", name: "Deny" },
    ];
    const availableChoices = choices.filter(({ optionId }) => optionId !== "session" || rules.length > 0);
    const toolCall = {
      toolCallId: callId,
      title: summary,
      rawInput: args,
      ...describeFileChange(approvalRequest, cwd),
    };
    const permissionRequest: acp.RequestPermissionRequest = { sessionId, toolCall, options: availableChoices };
    const pendingResponse = client.request(acp.methods.client.session.requestPermission, permissionRequest);
    const answer = await raceAbort(pendingResponse, signal);
    const selectedId = answer?.outcome.outcome === "selected" && answer.outcome.optionId;
    return availableChoices.find(({ optionId }) => optionId === selectedId)?.optionId ?? "deny";
  }

  function handleEvent(event: SessionEvent): void {
    if (event.type === "delta")
      sendUpdate(createTextChunk(event.kind === "text" ? "agent_message" : "agent_thought", event.text));
    if (event.type === "warning") handleWarning(event.message);
    if (event.type === "retry") sendNotice("warning", `Trying again: ${event.error}`);
    if (event.type === "tool_start") {
      sendUpdate({ sessionUpdate: "tool_call_update", toolCallId: event.call.id, status: "in_progress" });
    }
    if (event.type !== "entry") return;
    const { entry } = event;
    for (const update of createToolUpdates(entry, cwd)) sendUpdate(update);
    if (entry.type === "mark" && entry.key === TODO_MARK) sendUpdate(createPlanUpdate(listTodoItems(session.view)));
    if (entry.type === "edit") sendNotice("info", describeEdit(entry));
    if (entry.type === "assistant" || entry.type === "edit") {
      const { view, budget } = session;
      const cost = { amount: view.usage.cost, currency: "USD" };
      sendUpdate({ sessionUpdate: "usage_update", used: tokensOf(view), size: budget.limit, cost });
    }
  }

  session.subscribe(handleEvent);
  return {
    id: sessionId,
    getModeState: () => ({
      currentModeId: session.permissions,
      availableModes: PERMISSION_MODES.map((id) => ({ id, name: MODE_NAMES[id] })),
    }),
    setMode(id) {
      const mode = PERMISSION_MODES.find((candidate) => candidate === id);
      if (!mode) throw new UsageError(`"${id}" is not a mode. Use ${PERMISSION_MODES.join(", ")}.`);
      session.setPermissions(mode);
    },
    sendInitialUpdates() {
      const input = { hint: "arguments" };
      const availableCommands = new CommandRegistry(session).commands.map(({ name, description }) => ({
        name,
        description,
        input,
      }));
      sendUpdate({ sessionUpdate: "available_commands_update", availableCommands });
      for (const message of bufferedWarnings ?? []) sendNotice("warning", message);
      bufferedWarnings = undefined;
    },
    async replayHistory() {
      for (const entry of session.log.entries({ types: ["user", "assistant", "result"] })) {
        for (const update of createReplayUpdates(entry, cwd)) await sendUpdate(update);
      }
      const todoItems = listTodoItems(session.view);
      if (todoItems.length) await sendUpdate(createPlanUpdate(todoItems));
    },
    async submitPrompt(blocks, signal) {
      signal.addEventListener("abort", abortQueue);
      const { status, answer, error, stopCause, isCommandMessage } = await queue
        .submit(toInput(blocks))
        .finally(() => signal.removeEventListener("abort", abortQueue));
      if (stopCause) {
        if (error) sendNotice("warning", error);
        return { stopReason: stopCause === "refusal" ? "refusal" : "max_tokens" };
      }
      if (status === "failed") throw new PilcrowError(error);
      if (status === "limit" && error) sendNotice("warning", error);
      if (isCommandMessage && answer) await sendUpdate(createTextChunk("agent_message", answer));
      return { stopReason: STOP_REASONS[status] };
    },
    cancel: abortQueue,
    close() {
      queue.abort();
      return session.close();
    },
  };
}
