export { raceAbort } from "./abort.ts";
export { decodeText, describeIssues, getBomEncoding, parseConfig } from "./config.ts";
export { type Budget, type BudgetSettings, computeBudget, parseTokens, validateBudget } from "./context/budget.ts";
export { createEditEntries, createRestoreEdit, hideableIds } from "./context/edits.ts";
export { isEvictionIndex, readEvictionIndex } from "./context/eviction-index.ts";
export { createPlaceholder, excerpt, idRange, takeLastPhrases } from "./context/placeholders.ts";
export type { ContextEdit, ItemExplanation, Placeholder, Plan, Strategy } from "./context/strategy.ts";
export { describeRequestStatus, isUserAuthoredItem, listExcessUserMessageIds } from "./context/user-messages.ts";
export { getErrorMessage, PilcrowError, UsageError } from "./errors.ts";
export { describeSavings, formatCost, formatLocalTime } from "./format.ts";
export { ChildLog } from "./log/child-log.ts";
export { attachmentDetails, defineDetails, fileDetails, instructionsDetails, recallDetails } from "./log/details.ts";
export { createSnapshot, Journal, loadViewAt, previewEntries } from "./log/journal.ts";
export type { EntryQuery, Log, LogReader, Match, Row, SearchQuery, Snapshot } from "./log/log.ts";
export {
  type CallMetadata,
  type Draft,
  type EditReason,
  type Entry,
  type EntryOf,
  entrySchema,
  type Image,
  type Origin,
  type Part,
  type Stop,
  type ToolCall,
  type ToolKind,
  type Usage,
} from "./log/schema.ts";
export { splitUserMessage } from "./log/split-user-message.ts";
export { TOOL_KINDS } from "./log/tool-kinds.ts";
export { unwrapEntry } from "./log/unwrap-entry.ts";
export { estimateMaxTokens } from "./loop/count-tokens.ts";
export { applyEdit, commitEdit } from "./loop/enforce-budget.ts";
export { getLoopBudget, type LoopContext, type LoopEvent, resolveSessionBudget } from "./loop/loop-context.ts";
export { createOutputSpooler } from "./loop/output-spooler.ts";
export { type Outcome, runTurn } from "./loop/run-turn.ts";
export { recordInterruptedResults, truncateForContext } from "./loop/tool-batch.ts";
export { getMaxOutputBytes } from "./loop/tool-context.ts";
export { memoizeWeak } from "./memoize.ts";
export {
  type Message,
  type Model,
  type ModelEvent,
  type ModelInfo,
  type ModelRequest,
  type Prices,
  type Prompt,
  type Reply,
  TRUNCATED_CALL_ERROR,
} from "./model.ts";
export { digest, isSummaryKind, isSummaryNotice, SUMMARY_SEPARATOR } from "./summaries/digest.ts";
export { requestSummary, type Summariser, type Summary, type SummaryJob } from "./summaries/summariser.ts";
export { SummaryScheduler, validateSummary } from "./summaries/summary-scheduler.ts";
export {
  describeCall,
  formatCount,
  formatTokens,
  getAssistantText,
  getByteLength,
  getEntryText,
  getMessageText,
  oneLine,
  stripControlSequences,
  takeFirstBytes,
  takeLastBytes,
  truncateMiddle,
} from "./text.ts";
export { renameAliases } from "./tools/argument-names.ts";
export { decodeJsonString, parseArguments } from "./tools/arguments.ts";
export {
  changesFile,
  computeCallMetadata,
  getBuiltInKind,
  getCallMetadata,
  getFilePath,
  getToolCallKind,
} from "./tools/call-metadata.ts";
export { getReplacements, getWrittenText, normalizeEditArguments } from "./tools/file-calls.ts";
export { renderTerminalOutput, stripEscapeSequences } from "./tools/terminal-output.ts";
export {
  defineTool,
  MAX_STORED_BYTES,
  type PendingCall,
  type PermissionCheck,
  resolveCallTarget,
  type Tool,
  type ToolContext,
  type ToolOutput,
  toToolSpec,
} from "./tools/tool.ts";
export { addUsage, countPromptTokens, getCacheHitRate, getEffectivePrices, NO_USAGE, sum } from "./usage.ts";
export { applyEntry, MAX_LISTED_FILES } from "./view/apply-entry.ts";
export { buildPrompt } from "./view/build-prompt.ts";
export {
  BYTES_PER_TOKEN,
  estimateCall,
  estimateMessage,
  estimateParts,
  estimateText,
  IMAGE_TOKENS,
} from "./view/estimate.ts";
export { type FileVersion, recordFileVersion } from "./view/file-versions.ts";
export { countEntriesSince } from "./view/foreign-entries.ts";
export { applyEditToItems, getUnresolvedCalls, removeThinking } from "./view/items.ts";
export {
  currentRequest,
  EMPTY_VIEW,
  getItemContents,
  getToolCalls,
  type Item,
  idsOf,
  type Notice,
  type PublicView,
  pendingRequests,
  protectedIds,
  type Result,
  type Step,
  scaled,
  stepsOf,
  tailStart,
  tokensOf,
  toPublicView,
  type UserItem,
  type View,
} from "./view/view.ts";
