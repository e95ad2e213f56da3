// The sections of the live region between the transcript and the composer.
import { listTodoItems } from "@pilcrow/plugins/todo";
import type { App } from "./app.ts";
import { createApprovalSection } from "./components/approval-view.tsx";
import { createQueueSection } from "./components/queued-prompts.tsx";
import { createStatusSection } from "./components/status-line.tsx";
import { createTodoSection } from "./components/todo-list.tsx";
import type { ApprovalFocus } from "./dialogs/approval.ts";
import type { Section } from "./frame.ts";
import type { SpinnerState } from "./spinner.ts";

interface ActivityContext extends SpinnerState {
  app: App;
  width: number;
  maxHeight: number;
  focus: ApprovalFocus;
}

/** Returns a section, or undefined to omit it. It runs for every frame, so it must not read the log or do I/O. */
type SectionProvider = (context: ActivityContext) => Section | undefined;

const getTodoSection = ({ app }: ActivityContext): Section | undefined =>
  createTodoSection(listTodoItems(app.session.view));

function getQueueSection({ app: { queue } }: ActivityContext): Section {
  return createQueueSection([
    ...queue.steering.map(({ sourceText }) => ({ label: "next step", text: sourceText })),
    ...queue.followUps.map(({ sourceText }) => ({ label: "queued", text: sourceText })),
  ]);
}

function getStatusSection({ app, spinner, elapsedSeconds }: ActivityContext): Section | undefined {
  if (!app.isBusy || app.approvals.length) return undefined;
  const label = [...app.pendingTasks].at(-1)?.label ?? app.transcript.activity;
  return createStatusSection({ spinner, label, elapsedSeconds });
}

function getApprovalSection({ app, focus, width, maxHeight }: ActivityContext): Section | undefined {
  const [prompt] = app.approvals;
  return prompt && createApprovalSection(prompt, focus, width, maxHeight);
}

/** From top to bottom. A frame that is too tall is clipped from the top, so the approval prompt is last. */
const SECTION_PROVIDERS: SectionProvider[] = [getTodoSection, getQueueSection, getStatusSection, getApprovalSection];

export function listActivitySections(context: ActivityContext): Section[] {
  return SECTION_PROVIDERS.flatMap((getSection) => getSection(context) ?? []);
}
