// The RPC commands that read, name, export or replace the session.
import { getAssistantText, getToolCalls, tokensOf, UsageError } from "@pilcrow/core";
import { CommandRegistry, type Session } from "@pilcrow/session";
import * as z from "zod";
import { MESSAGE_ENTRY_TYPES, type MessageEntry, printRecord, toPiEntries, toPiMessage } from "./messages.ts";
import { defineRpcCommand, type RpcCommand, type RpcContext } from "./rpc-command.ts";
import { describeCurrentModel, getThinkingLevel } from "./rpc-model-commands.ts";

const NOT_CANCELLED = { cancelled: false };

const listMessageEntries = ({ log }: Session): MessageEntry[] => [...log.entries({ types: MESSAGE_ENTRY_TYPES })];

/** Sessions are rows of a database, so `sessionFile` is the id, which `switch_session` and `--session` accept. */
const getSessionIds = ({ id, runtime }: Session): object => ({
  sessionId: id,
  sessionFile: runtime.options.ephemeral ? undefined : id,
});

/** Switches to a copy of the session, up to the entry `through` if it is given. */
async function switchToFork({ session, rpcSession, switchSession }: RpcContext, through?: number): Promise<void> {
  const { workspace, runtime } = session;
  if (runtime.options.ephemeral) throw new UsageError("A session that was started with --no-session cannot be forked.");
  await rpcSession.abort();
  const forkLog = workspace.store().fork(session.id, { cwd: workspace.cwd, through });
  const { id } = forkLog.info;
  forkLog.close();
  await switchSession({ ...session.config, session: id });
}

export const SESSION_COMMANDS: Record<string, RpcCommand> = {
  async get_state({ session, rpcSession }) {
    const model = await describeCurrentModel(session);
    return {
      model,
      thinkingLevel: model.reasoning ? getThinkingLevel(session) : "off",
      isStreaming: rpcSession.isStreaming,
      isCompacting: rpcSession.isCompacting,
      ...rpcSession.queueModes,
      ...getSessionIds(session),
      sessionName: session.log.info.name,
      autoCompactionEnabled: session.mode !== "off",
      messageCount: listMessageEntries(session).length,
      pendingMessageCount: Object.values(rpcSession.listQueuedTexts()).flat().length,
    };
  },
  get_messages: ({ session }) => ({ messages: listMessageEntries(session).map(toPiMessage) }),
  get_entries: defineRpcCommand({ since: z.string().optional() }, ({ session }, { since }) => {
    const entries = toPiEntries(listMessageEntries(session));
    const sinceIndex = entries.findIndex(({ id }) => id === since);
    if (since !== undefined && sinceIndex < 0) throw new UsageError(`since: there is no entry "${since}".`);
    return { entries: entries.slice(sinceIndex + 1), leafId: entries.at(-1)?.id ?? null };
  }),
  get_tree({ session }) {
    const entries = toPiEntries(listMessageEntries(session));
    const tree = entries.reduceRight<object[]>((children, entry) => [{ entry, children }], []);
    return { tree, leafId: entries.at(-1)?.id ?? null };
  },
  get_fork_messages: ({ session }) => ({
    messages: [...session.log.entries({ types: ["user"] })].map(({ id, text }) => ({ entryId: String(id), text })),
  }),
  get_last_assistant_text({ session }) {
    const replies = session.log.entries({ types: ["assistant"], newestFirst: true });
    for (const { parts } of replies) if (getAssistantText(parts)) return { text: getAssistantText(parts) };
    return { text: null };
  },
  get_session_stats({ session }) {
    const entries = listMessageEntries(session);
    const { user = [], assistant = [], result = [] } = Object.groupBy(entries, ({ type }) => type);
    const { input, output, cacheRead, cacheWrite, cost } = session.view.usage;
    const tokens = tokensOf(session.view);
    const contextWindow = session.model.window;
    return {
      ...getSessionIds(session),
      userMessages: user.length,
      assistantMessages: assistant.length,
      toolCalls: entries.flatMap((entry) => (entry.type === "assistant" ? getToolCalls(entry.parts) : [])).length,
      toolResults: result.length,
      totalMessages: entries.length,
      tokens: { input, output, cacheRead, cacheWrite, total: input + output + cacheRead + cacheWrite },
      cost,
      contextUsage: { tokens, contextWindow, percent: (100 * tokens) / contextWindow },
    };
  },
  get_commands: ({ session }) => ({
    commands: new CommandRegistry(session).commands.map(({ name, description, group }) => ({
      name,
      description,
      source: name.startsWith("skill:") ? "skill" : group ? "extension" : "prompt",
      sourceInfo: { path: "", source: "pilcrow", scope: "temporary", origin: "top-level" },
    })),
  }),
  set_session_name: defineRpcCommand({ name: z.string().trim().min(1) }, ({ session }, { name }) => {
    session.log.rename(name);
    printRecord({ type: "session_info_changed", name });
  }),
  export_html: defineRpcCommand({ outputPath: z.string().optional() }, async ({ session }, { outputPath }) => {
    const { createRedactedSession, exportToFile, resolveExportPath } = await import("@pilcrow/analysis/export");
    const path = resolveExportPath(session.workspace.cwd, outputPath ?? `pilcrow-${session.id}.html`);
    await exportToFile(await createRedactedSession(session.workspace, session.log), path, "html");
    return { path };
  }),
  async new_session({ session, switchSession }) {
    await switchSession(session.config);
    return NOT_CANCELLED;
  },
  switch_session: defineRpcCommand({ sessionPath: z.string().min(1) }, async (context, { sessionPath }) => {
    if (sessionPath !== context.session.id) await context.switchSession({ session: sessionPath, ephemeral: false });
    return NOT_CANCELLED;
  }),
  fork: defineRpcCommand({ entryId: z.string() }, async (context, { entryId }) => {
    const entry = /^\d+$/.test(entryId) ? context.session.log.get(Number(entryId)) : undefined;
    if (entry?.type !== "user") throw new UsageError(`entryId: "${entryId}" is not the id of a user message.`);
    await switchToFork(context, entry.id - 1);
    return { text: entry.text, ...NOT_CANCELLED };
  }),
  async clone(context) {
    await switchToFork(context);
    return NOT_CANCELLED;
  },
};
