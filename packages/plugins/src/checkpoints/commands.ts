// The handlers of /rewind, /undo, /redo and /diff.
import {
  formatCount,
  formatLocalTime,
  PilcrowError,
  splitUserMessage,
  stripControlSequences,
  UsageError,
} from "@pilcrow/core";
import type { CommandContext, CommandResult, UserInterface } from "@pilcrow/session";
import { formatPathList } from "./byte-paths.ts";
import { createSessionDiff } from "./diff.ts";
import type { ConflictResolution } from "./plan-restore.ts";
import { describeEvent, describeRewind, formatPreview } from "./preview.ts";
import { performRewind, planRewind, type RewindContext, type RewindPlan, resolveRewindRequest } from "./rewind.ts";
import type { SessionCheckpoints } from "./session-checkpoints.ts";
import { type RewindRequest, type RewindScope, readTimeline, type TimelineEvent } from "./timeline.ts";

const MAX_LISTED_EVENTS = 2000;
const MAX_PREVIEW_OPERATIONS = 10;
const SCOPE_OPTIONS: { value: RewindScope; label: string }[] = [
  { value: "both", label: "Files and conversation" },
  { value: "files", label: "Files only" },
  { value: "conversation", label: "Conversation only" },
];

interface RewindArguments extends Partial<RewindRequest> {
  resolution?: ConflictResolution;
  isRedo?: boolean;
}

function parseRewindArguments(args: string): RewindArguments {
  const parsed: RewindArguments = {};
  for (const argument of args.split(/\s+/).filter(Boolean)) {
    const word = argument.replace(/^(--|#)/, "");
    const scope = SCOPE_OPTIONS.find(({ value }) => value === word)?.value;
    if (scope) parsed.scope = scope;
    else if (/^\d+$/.test(word)) parsed.targetId = Number(word);
    else if (word === "keep" || word === "force") parsed.resolution = word === "keep" ? "keep" : "overwrite";
    else throw new UsageError(`Unknown argument "${argument}". Give an id, files, conversation, --keep or --force.`);
  }
  return parsed;
}

function requireIdle(checkpoints: SessionCheckpoints): void {
  if (checkpoints.isPromptRunning) throw new PilcrowError("A prompt is running. Wait for it to end, or interrupt it.");
}

async function runWithContext<Result>(
  checkpoints: SessionCheckpoints,
  operation: (context: RewindContext) => Promise<Result>,
): Promise<Result> {
  const { host } = checkpoints;
  const store = await checkpoints.getStore();
  return host.runAtStepBoundary(({ journal }) => {
    requireIdle(checkpoints);
    return operation({ store, location: host.workspace, sessionId: host.id, journal });
  });
}

/** Plans again and rewinds, because files may have changed while a preview was shown. */
export function runRewind(
  checkpoints: SessionCheckpoints,
  request: RewindRequest,
  resolution?: ConflictResolution,
): Promise<{ plan: RewindPlan; undoId: number }> {
  return runWithContext(checkpoints, async (context) => {
    const plan = await planRewind(context, request, resolution);
    return { plan, undoId: performRewind(context, plan) };
  });
}

function chooseTarget(ui: UserInterface, events: readonly TimelineEvent[]): Promise<number | undefined> {
  const options = events
    .slice(-MAX_LISTED_EVENTS)
    .reverse()
    .map((event) => ({
      value: event.id,
      label: describeEvent(event),
      detail: `#${event.id} · ${formatLocalTime(event.at)}`,
    }));
  return ui.choose({ title: "Rewind to before which prompt?", options });
}

function chooseResolution(ui: UserInterface, plan: RewindPlan): Promise<ConflictResolution | "cancel" | undefined> {
  return ui.choose<ConflictResolution | "cancel">({
    title: "Later changes conflict with this rewind",
    text: formatPathList(plan.files.conflicts),
    options: [
      { value: "cancel", label: "Cancel" },
      { value: "keep", label: "Leave those files, and rewind the others" },
      { value: "overwrite", label: "Overwrite them", detail: "/redo restores them" },
    ],
  });
}

/** Shows the preview, and returns the user's choices. Undefined if the user cancels. */
async function confirmRewind(
  checkpoints: SessionCheckpoints,
  ui: UserInterface,
  request: RewindRequest,
  { resolution, offersScopes }: { resolution?: ConflictResolution; offersScopes: boolean },
): Promise<{ scope: RewindScope; resolution?: ConflictResolution } | undefined> {
  const previewRequest = offersScopes ? { ...request, scope: "both" as const } : request;
  const plan = await runWithContext(checkpoints, (context) => planRewind(context, previewRequest, resolution));
  const scopeOptions = SCOPE_OPTIONS.filter(({ value }) => offersScopes || value === request.scope);
  const scope = await ui.choose<RewindScope | "cancel">({
    title: `Rewind ${describeRewind(plan)}?`,
    text: formatPreview(plan, MAX_PREVIEW_OPERATIONS),
    options: [
      ...scopeOptions.map((option) => (offersScopes ? option : { ...option, label: "Yes, rewind" })),
      { value: "cancel", label: "Cancel" },
    ],
  });
  if (!scope || scope === "cancel") return undefined;
  if (scope === "conversation" || resolution || plan.files.conflicts.length === 0) return { scope, resolution };
  const choice = await chooseResolution(ui, plan);
  return !choice || choice === "cancel" ? undefined : { scope, resolution: choice };
}

async function rewindWithPreview(
  checkpoints: SessionCheckpoints,
  ui: UserInterface | undefined,
  args: RewindArguments,
  offersScopes: boolean,
): Promise<CommandResult> {
  requireIdle(checkpoints);
  const { log } = checkpoints.host;
  const request = resolveRewindRequest(readTimeline(log), args);
  const { resolution } = args;
  const choice = ui
    ? await confirmRewind(checkpoints, ui, request, { resolution, offersScopes })
    : { ...request, resolution };
  if (!choice) return undefined;
  const { plan, undoId } = await runRewind(checkpoints, { ...request, scope: choice.scope }, choice.resolution);
  if (plan.scope !== "files" && !plan.target?.rewind)
    ui?.restoreDraft(splitUserMessage(log.getFullText(plan.targetId) ?? "").typedText);
  const details = ui
    ? `${formatCount(plan.files.changes.length, "path")} changed. `
    : `\n${formatPreview(plan, 200)}\n`;
  return {
    message: stripControlSequences(
      `Rewound ${describeRewind(plan)}.${ui ? " " : ""}${details}To undo this: /rewind ${undoId}`,
    ),
  };
}

export async function handleRewindCommand(
  args: string,
  checkpoints: SessionCheckpoints,
  { ui }: CommandContext,
): Promise<CommandResult> {
  const parsed = parseRewindArguments(args);
  if (parsed.targetId === undefined) {
    requireIdle(checkpoints);
    const events = readTimeline(checkpoints.host.log);
    if (events.length === 0) throw new PilcrowError("There is no prompt to go back to yet.");
    if (!ui) {
      const lines = events.map((event) => `${String(event.id).padStart(5)}  ${describeEvent(event)}`);
      return { message: stripControlSequences(`${lines.join("\n")}\nGo back with: /rewind ID [files|conversation]`) };
    }
    parsed.targetId = await chooseTarget(ui, events);
    if (parsed.targetId === undefined) return undefined;
  }
  return rewindWithPreview(checkpoints, ui, parsed, !parsed.scope);
}

export function handleUndoCommand(
  args: string,
  checkpoints: SessionCheckpoints,
  { ui }: CommandContext,
): Promise<CommandResult> {
  return rewindWithPreview(checkpoints, ui, parseRewindArguments(args), false);
}

export function handleRedoCommand(
  args: string,
  checkpoints: SessionCheckpoints,
  { ui }: CommandContext,
): Promise<CommandResult> {
  return rewindWithPreview(checkpoints, ui, { ...parseRewindArguments(args), isRedo: true }, false);
}

export async function readDiff(checkpoints: SessionCheckpoints, isLastPromptOnly: boolean): Promise<string> {
  const { workspace, id, log } = checkpoints.host;
  return createSessionDiff(await checkpoints.getStore(), workspace, { sessionId: id, log, isLastPromptOnly });
}

export async function handleDiffCommand(
  args: string,
  checkpoints: SessionCheckpoints,
  { ui }: CommandContext,
): Promise<CommandResult> {
  if (!/^((--)?last|session)?$/.test(args))
    throw new UsageError("Use /diff for the session, or /diff last for its last prompt.");
  const isLastPromptOnly = args.endsWith("last");
  const subject = isLastPromptOnly ? "the last prompt" : "this session";
  const diff = await readDiff(checkpoints, isLastPromptOnly);
  if (!diff) return { message: `No file was changed by ${subject}.` };
  if (!ui) return { message: stripControlSequences(diff).trimEnd() };
  ui.showText(`Changes of ${subject}`, diff, "diff");
  return undefined;
}
