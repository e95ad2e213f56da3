// Runs a sub-agent: a second loop over its own view of the session's log.
import { matchesGlob } from "node:path";
import {
  ChildLog,
  EMPTY_VIEW,
  getUnresolvedCalls,
  Journal,
  type LoopContext,
  oneLine,
  runTurn,
  SummaryScheduler,
  type Tool,
  type View,
} from "@pilcrow/core";
import { HookRunner } from "../hooks.ts";
import { prepareInput } from "../input.ts";
import { describePermissionMode } from "../permission-prompts.ts";
import type { ChildOptions, ChildResult, PluginHost } from "../plugin.ts";
import { ProcessRecorder } from "../process-recorder.ts";
import { resolveConfig } from "../resolve-config.ts";
import type { Runtime } from "../runtime.ts";
import { StaleFileDetector } from "../stale-files.ts";
import { createChildModel } from "./child-model.ts";

const MAX_CHILD_STEPS = 300;
const MAX_TITLE_BYTES = 200;

/** Returns the view of the parent's last request, so that a fork's first request extends the cached prefix. */
function createForkView(parentView: View): View {
  const stepIndex = parentView.items.findLastIndex(({ type }) => type === "step");
  const step = parentView.items[stepIndex];
  const isRunning = step?.type === "step" && getUnresolvedCalls(step).length > 0;
  const items = isRunning ? parentView.items.toSpliced(stepIndex, 1) : parentView.items;
  const size = parentView.size - (isRunning ? step.size : 0);
  return { ...parentView, items, size, pendingWindowSummaries: [], requests: 0, files: EMPTY_VIEW.files };
}

function selectChildTools(
  runtime: Runtime,
  parentTools: readonly Tool[],
  { isReadOnly, toolNames = ["*"], excludedToolNames = [] }: ChildOptions,
): Tool[] {
  const parentOnlyTools = runtime.plugins.flatMap(({ isParentOnly, tools }) => (isParentOnly && tools) || []);
  return parentTools.filter((tool) => {
    if (parentOnlyTools.includes(tool) || (isReadOnly && tool.effect === "write")) return false;
    const isContextTool = tool.effect === "control" || tool.kind === "history";
    const matchesName = (pattern: string): boolean => matchesGlob(tool.name, pattern);
    return isContextTool || (toolNames.some(matchesName) && !excludedToolNames.some(matchesName));
  });
}

export async function runChild(
  host: PluginHost,
  runtime: Runtime,
  parent: LoopContext,
  options: ChildOptions,
): Promise<ChildResult> {
  const { isFork, isReadOnly, signal } = options;
  const allowedTools = selectChildTools(runtime, parent.tools, options);
  const plugins = runtime.plugins.filter(({ isParentOnly }) => !isParentOnly);
  // The child's prompt is written by the model, so its summaries must not become memories of what the user said.
  const childRuntime: Runtime = {
    ...runtime,
    workspace: { ...runtime.workspace, warn: () => {} },
    tools: allowedTools,
    plugins: plugins.map(({ guidance }) => ({ guidance })),
  };
  const config = {
    ...host.config,
    model: options.model ?? host.config.model,
    tools: allowedTools.map(({ name }) => name),
  };
  const { loopFields, summariser, draft } = await resolveConfig(childRuntime, config, () => host.id);

  const { view: parentView, now } = parent.journal;
  const freshView = { ...EMPTY_VIEW, lastId: parentView.lastId, window: { ...EMPTY_VIEW.window, openedAt: now() } };
  const log = new ChildLog(parent.journal, isFork ? createForkView(parentView) : freshView, isFork);
  const journal = new Journal(log, { now, onEntry: (entry) => options.onEvent?.({ type: "entry", entry }) });
  const hooks = new HookRunner(plugins, host);
  const checkPermission = runtime.approvals.createCheck(() => (isReadOnly ? "read-only" : host.permissions));
  const staleFileDetector = new StaleFileDetector(runtime.workspace.cwd);
  const loop: LoopContext = {
    ...loopFields,
    // A fork declares all of its parent's tools, which are part of the cached prefix.
    tools: isFork ? parent.tools : loopFields.tools,
    model: createChildModel(loopFields.model, () => journal.view, parentView.lastId),
    journal,
    countTokens: parent.countTokens,
    summaries: new SummaryScheduler(journal, summariser),
    async checkPermission(call, callSignal) {
      const isAllowed = allowedTools.some(({ name }) => name === call.tool.name);
      if (!isAllowed) return `Not run: this sub-agent cannot use ${call.tool.name}.`;
      return (await hooks.runBeforeToolCall(call, callSignal)) ?? checkPermission(call, callSignal);
    },
    afterToolCall: (call, output, callSignal) => hooks.runAfterToolCall(call, output, callSignal),
    emit: (event) => (event.type === "warning" ? parent.emit(event) : options.onEvent?.(event)),
    async onStepBoundary(stepSignal) {
      await hooks.runBeforeStep(loop, stepSignal);
      journal.append(...staleFileDetector.detectChanges(loop));
      processRecorder.recordEndedProcesses();
    },
    checkRunLimits: () =>
      journal.view.requests >= MAX_CHILD_STEPS
        ? `Stopped at the limit of ${MAX_CHILD_STEPS} steps.`
        : parent.checkRunLimits?.(),
  };

  const processRecorder = new ProcessRecorder(runtime.toolbox.getProcessTable(log), loop);
  const isSandboxed = (await runtime.approvals.sandbox.getStatus()).state === "enforced";
  const modeDescription = describePermissionMode(isReadOnly ? "read-only" : host.permissions, isSandboxed);
  const { setup } = journal.view;
  const forkSetup =
    setup && setup.model !== draft.model ? [{ ...draft, system: setup.system, tools: setup.tools }] : [];
  journal.append(
    { type: "mark", key: "subagent", value: oneLine(loop.redact(options.title), MAX_TITLE_BYTES) },
    ...(isFork ? forkSetup : [draft]),
  );
  journal.append({ type: "notice", kind: "environment", text: `[${modeDescription}]` });
  journal.append(prepareInput(loop, { text: options.prompt }).message);
  try {
    const outcome = await runTurn(loop, signal);
    return { outcome, threadId: log.threadId, view: journal.view, log };
  } finally {
    await processRecorder.stopProcesses();
    processRecorder.recordEndedProcesses();
    loop.summaries.close();
    loop.summaries.flushCompleted();
  }
}
