// Composes the live region and routes keys while no dialog is open.
import { type Approval, cycleModel } from "@pilcrow/session";
import { listActivitySections } from "./activity-sections.ts";
import type { App } from "./app.ts";
import { isCommand } from "./commands/screen-commands.ts";
import { createComposerSection } from "./components/composer-view.tsx";
import { createFooterSection } from "./components/footer.tsx";
import { createHintSection } from "./components/hint.tsx";
import { GUTTER_WIDTH } from "./components/input-line.tsx";
import { createOptionListSection } from "./components/option-list.tsx";
import { createTextSection } from "./components/text-rows.tsx";
import type { ApprovalFocus, ApprovalPrompt } from "./dialogs/approval.ts";
import type { ScrollbackPane } from "./display.ts";
import { formatMention } from "./editor/completion.ts";
import { FooterModel } from "./footer-model.ts";
import { composeFrame, createSpacer, type Frame, getTotalHeight, type Section } from "./frame.ts";
import { createPasteKey, type Key } from "./keys.ts";
import { takeLastRows } from "./lines.ts";
import { Spinner } from "./spinner.ts";
import { style } from "./style.ts";

const HINT_DURATION_MS = 2000;
const QUIT_HINT = "Press ctrl+c again to quit";
const MAX_COMPOSER_ROWS = 12;
const MAX_SUGGESTION_ROWS = 7;
/** The rows that the composer leaves for the spacers and the footer. */
const RESERVED_ROWS = 5;
const COMMAND_SHORTCUTS: Record<string, string> = {
  "ctrl+l": "/model",
  "shift+tab": "/thinking",
  "ctrl+r": "/prompts",
  "app.message.copy": "/copy",
  "app.session.new": "/new",
  "app.session.tree": "/tree",
  "app.session.fork": "/fork",
  "app.session.resume": "/resume",
};
const TYPED_APPROVALS = new Map<string, Approval>([
  ["y", "once"],
  ["yes", "once"],
  ["n", "deny"],
  ["no", "deny"],
]);

export class MainPane implements ScrollbackPane {
  readonly #app: App;
  readonly #footer = new FooterModel();
  readonly #spinner = new Spinner(() => this.#app.display.scheduleRender());
  /** Replaces the footer for `HINT_DURATION_MS`. */
  #hint?: { text: string; timer: NodeJS.Timeout };
  /** The approval prompt that Tab focused while the composer had a draft. */
  #focusedApproval?: ApprovalPrompt;
  /** The approval prompt that was accepting keys when the draft was started. */
  #approvalAtDraftStart?: ApprovalPrompt;

  constructor(app: App) {
    this.#app = app;
  }

  flushToScrollback(): void {
    const { transcript, approvals, display, session, terminalStatus, isBusy } = this.#app;
    terminalStatus.updateTitle(session, approvals.length ? "approval needed" : isBusy ? "working" : undefined);
    this.#footer.updateLocation(session);
    transcript.flushFinalRows();
    approvals[0]?.printOversizedPreview(display);
  }

  getFrame(width: number, maxHeight: number): Frame {
    const app = this.#app;
    const { transcript, composer, approvals } = app;
    approvals[0]?.markVisible();
    const spinnerState = this.#spinner.updateState(app.isBusy, approvals.length > 0);
    const transcriptRows = transcript.getLiveRows(width, style.accent(spinnerState.spinner));
    const activitySections = listActivitySections({ app, width, maxHeight, focus: this.#getFocus(), ...spinnerState });
    const activityHeight = getTotalHeight(activitySections);
    const above = [
      createTextSection("transcript", takeLastRows(transcriptRows, maxHeight)),
      ...(activityHeight ? [createSpacer("before-activity"), ...activitySections] : []),
      createSpacer("before-composer"),
    ];
    const maxComposerRows = Math.min(
      MAX_COMPOSER_ROWS,
      Math.floor(maxHeight / 3),
      maxHeight - activityHeight - RESERVED_ROWS,
    );
    const layout = composer.getLayout(width - GUTTER_WIDTH, Math.max(1, maxComposerRows));
    const placeholder = composer.isEmpty ? this.#getPlaceholder() : undefined;
    const focused = createComposerSection({ layout, placeholder, isShellCommand: composer.isShellCommand });
    const cursor = { x: layout.cursor.x + GUTTER_WIDTH, y: layout.cursor.y };
    return composeFrame({ above, focused, cursor, below: this.#listBottomSections(width, maxHeight) }, maxHeight);
  }

  handleKey(pressedKey: Key): void {
    const app = this.#app;
    const { keybindings } = app.display;
    const key = keybindings.translateKey(pressedKey, "main");
    const { composer } = app;
    const [approval] = app.approvals;
    if (key.name !== "ctrl+c") this.#clearHint();
    if (this.#getFocus() === "question" && approval?.handleKey(keybindings.translateKey(pressedKey, "dialog"))) return;
    if (composer.isEmpty) this.#approvalAtDraftStart = approval?.isReady ? approval : undefined;
    const wasApprovalFocused = this.#focusedApproval === approval;
    this.#focusedApproval = undefined;
    if ((key.name === "ctrl+d" || key.name === "app.exit") && composer.isEmpty) app.quit();
    else if (key.name === "ctrl+b" && composer.isEmpty && app.session.processes.moveToBackground()) return;
    else if (composer.handleKey(key)) this.#preconnectForDraft();
    else if (key.name === "tab") this.#focusedApproval = wasApprovalFocused ? undefined : approval;
    else if (key.name === "enter" || key.name === "alt+enter") this.#submitDraft(key.name === "alt+enter");
    else this.#runShortcut(key.name)?.catch((error) => app.printError(error));
  }

  /** Connects after the key has been echoed, since the first TLS connection blocks while it loads the CA certificates. */
  #preconnectForDraft(): void {
    const { composer, session } = this.#app;
    if (/^[^/!]/.test(composer.text)) setImmediate(() => session.preconnect());
  }

  #getPlaceholder(): string {
    if (this.#app.approvals.length) return "Or say what to do instead";
    if (this.#app.session.processes.foregroundDetachers.size > 0)
      return "Enter steers · alt+enter queues a follow-up · ctrl+b to background";
    return this.#app.isBusy
      ? "Enter steers · alt+enter queues a follow-up"
      : "Ask anything · / commands · @ files · ! shell";
  }

  #listBottomSections(width: number, maxHeight: number): Section[] {
    const { suggestions } = this.#app.composer;
    if (suggestions)
      return [createOptionListSection(suggestions.options, suggestions.selectedIndex, width, MAX_SUGGESTION_ROWS)];
    const lastSection = this.#hint
      ? createHintSection("hint", this.#hint.text)
      : createFooterSection(this.#footer.getRows(this.#app.session, width, maxHeight));
    return [createSpacer("before-footer"), lastSection];
  }

  #submitDraft(isFollowUp: boolean): void {
    const app = this.#app;
    if (!app.composer.text.trim()) return;
    const approval = !isFollowUp && this.#getFocus() === "reply" ? app.approvals[0] : undefined;
    const draft = app.composer.takeDraft();
    const typedAnswer = TYPED_APPROVALS.get(draft.text.trim().toLowerCase());
    if (approval && typedAnswer) approval.resolveAnswer(typedAnswer);
    else app.submitDraft(draft, isFollowUp, { onSent: () => approval?.resolveAnswer("deny") });
  }

  #runShortcut(keyName: string): Promise<void> | undefined {
    const app = this.#app;
    const { composer, display, transcript } = app;
    const text = COMMAND_SHORTCUTS[keyName];
    if (text) return app.submitDraft({ text, typedText: text }, false);
    switch (keyName) {
      case "escape":
        if (app.isBusy) app.interrupt();
        break;
      case "ctrl+c":
        if (!composer.isEmpty) composer.takeDraft();
        else if (this.#hint?.text === QUIT_HINT) app.quit();
        else {
          if (app.isBusy) app.interrupt();
          this.#showHint(QUIT_HINT);
        }
        break;
      case "alt+up":
        app.queue.withdrawFollowUps();
        break;
      case "ctrl+o":
        transcript.toggleExpanded();
        this.#showHint(transcript.isExpanded ? "Output is shown in full. ctrl+o folds it again" : "Output is folded");
        break;
      case "ctrl+g":
        return app.ui.editText(composer.text).then((editedText) => {
          composer.replaceText(editedText);
          display.renderNow();
        });
      case "ctrl+v":
      case "alt+v":
        return this.#pasteImage();
      case "app.model.cycleForward":
        return this.#cycleModel(1);
      case "app.model.cycleBackward":
        return this.#cycleModel(-1);
      case "ctrl+z":
        // Signals the process group, as the terminal would. The call returns when the shell resumes the process.
        return display.suspendTerminal(async () => void process.kill(0, "SIGTSTP"));
    }
    return undefined;
  }

  async #pasteImage(): Promise<void> {
    const { composer, display } = this.#app;
    const file = await (await import("./editor/clipboard-image.ts")).saveClipboardImage();
    composer.handleKey(createPasteKey(`${composer.isEmpty ? "" : " "}${formatMention(file)}`));
    display.renderNow();
  }

  async #cycleModel(offset: 1 | -1): Promise<void> {
    const app = this.#app;
    // Repeated keys are applied in order, each to the result of the previous one.
    const previousCycle = app.waitForPendingTasks(new Set(app.pendingTasks));
    const hasChanged = await app.runWithSpinner("Changing the model", () =>
      previousCycle.then(() => cycleModel(app.session, offset)),
    );
    if (!hasChanged) this.#showHint("There is no other model to cycle to");
    app.display.renderNow();
  }

  #getFocus(): ApprovalFocus {
    const { composer } = this.#app;
    const [approval] = this.#app.approvals;
    if (!approval) return "draft";
    if (this.#focusedApproval === approval || composer.isEmpty) return "question";
    return this.#approvalAtDraftStart === approval && !isCommand(composer.text) ? "reply" : "draft";
  }

  #showHint(text: string): void {
    this.#clearHint();
    const timer = setTimeout(() => {
      this.#clearHint();
      this.#app.display.scheduleRender();
    }, HINT_DURATION_MS);
    this.#hint = { text, timer };
  }

  #clearHint(): void {
    clearTimeout(this.#hint?.timer);
    this.#hint = undefined;
  }
}
