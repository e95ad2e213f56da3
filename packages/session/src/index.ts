export { formatCommandUsage } from "./commands/built-in.ts";
export { CommandRegistry, hasCommandSyntax, type SessionCommand } from "./commands/registry.ts";
export { selectOption } from "./commands/select-option.ts";
export { type ClaudeSettings, readClaudeSettings } from "./config/claude-settings.ts";
export {
  createConfiguredStrategies,
  findStrategy,
  findUnknownModelOverrides,
  getBudgetSettings,
  getDefaultModelRef,
} from "./config/context.ts";
export { readConfig, readOptionalFile, writeConfigValue } from "./config/files.ts";
export { listAncestors } from "./config/git-layout.ts";
export { HOOK_EVENTS, type HookCommand, type HookEvent } from "./config/hook-settings.ts";
export { listImportedFiles } from "./config/instruction-imports.ts";
export { type Instructions, loadDirectoryInstructions, loadInstructionFiles, readText } from "./config/instructions.ts";
export { isTokenLike, listMcpSecrets, readMcpServerEntries } from "./config/mcp-secrets.ts";
export { isResourceDisabled, listAgentDirectories, listMcpConfigFiles, listResourcePaths } from "./config/resources.ts";
export { NOTIFICATION_METHODS, readSettings, type Settings, settingsSchema } from "./config/settings.ts";
export { readProjectDecisions, recordDecision } from "./config/trust.ts";
export {
  appendAttachmentText,
  compactContext,
  createRewindEdit,
  dropItem,
  pinInstruction,
  pinItem,
  resetWindow,
  restoreItem,
  rewindTo,
  rewriteNotice,
  startNewWindow,
  undoContext,
  unpinItem,
  writeNote,
} from "./context-actions.ts";
export { openSession } from "./create.ts";
export { isMemoryEnabled } from "./earlier-sessions.ts";
export { type Attachment, appendAttachments, attachFile, attachImage, type Input } from "./input.ts";
export { cycleModel, listModelPatterns } from "./model-cycle.ts";
export type { Approval, SessionOptions } from "./options.ts";
export { Approvals } from "./permissions.ts";
export type {
  ChildResult,
  CommandContext,
  CommandResult,
  HookContext,
  Plugin,
  PluginHost,
  SessionEvent,
  SlashCommand,
  UserInterface,
} from "./plugin.ts";
export { listProjectFiles } from "./project-files.ts";
export { getPromptHistoryPath } from "./prompt-history.ts";
export { createHeadlessQueue, PromptQueue } from "./prompt-queue.ts";
export { BASE_PROMPT, formatInstructionsSection } from "./prompts.ts";
export { REJECTED_ANSWER_MARK } from "./rejected-answer.ts";
export type { RunUsage } from "./run-limits.ts";
export { Scheduler } from "./scheduler.ts";
export { createChildEnv, createRedactor, listKnownSecrets } from "./secrets.ts";
export { QUEUE_MODES, Session, type TurnOutcome } from "./session.ts";
export { listSessionFacts } from "./session-facts.ts";
export { eraseSessions, importSession, listPrunableSessions, listSessions, readSession } from "./stored-sessions.ts";
export { runUserCommand } from "./user-command.ts";
export { type Env, getHomeDirectory, openWorkspace, type Workspace, type WorkspaceOptions } from "./workspace.ts";
