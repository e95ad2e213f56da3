// Sets the window title and sends notifications.
import path from "node:path";
import type { Session } from "@pilcrow/session";
import { toSanitizedLine } from "./lines.ts";

const TITLE_STACK = { push: "\x1b[22;0t", pop: "\x1b[23;0t" };
const BELL = "\x07";
const MAX_TEXT_CHARS = 120;

/** Removes every control character, since any of them could end the escape sequence that contains `text`. */
const toSequenceText = (text: string): string =>
  toSanitizedLine(text)
    .replace(/\p{Cc}/gu, "")
    .slice(0, MAX_TEXT_CHARS)
    .toWellFormed();

/** Returns true if the terminal shows OSC 9 as a desktop notification. tmux does not forward it. */
const supportsDesktopNotifications = ({ TMUX, TERM = "", TERM_PROGRAM = "" }: NodeJS.ProcessEnv): boolean =>
  !TMUX && (/^(iTerm\.app|ghostty|WezTerm)$/.test(TERM_PROGRAM) || /^xterm-(kitty|ghostty)$/.test(TERM));

export class TerminalStatus {
  #title?: string;

  updateTitle({ workspace, log }: Session, state?: "approval needed" | "working"): void {
    const parts = [state, log.info.name, path.basename(workspace.cwd), "Pilcrow"];
    const title = workspace.settings.terminalTitle === false ? undefined : parts.filter(Boolean).join(" · ");
    if (title === this.#title) return;
    if (title === undefined) this.restoreTitle();
    else process.stdout.write(`${this.#title ? "" : TITLE_STACK.push}\x1b]2;${toSequenceText(title)}\x1b\\`);
    this.#title = title;
  }

  restoreTitle(): void {
    // The title is cleared first for terminals without a title stack.
    if (this.#title) process.stdout.write(`\x1b]2;\x1b\\${TITLE_STACK.pop}`);
    this.#title = undefined;
  }

  sendNotification({ workspace }: Session, message: string): void {
    const { notifications = "auto" } = workspace.settings;
    if (notifications === "off") return;
    const isDesktop =
      notifications === "desktop" || (notifications === "auto" && supportsDesktopNotifications(process.env));
    // The constant prefix keeps a leading number from selecting another OSC 9 command.
    const text = toSequenceText(`Pilcrow in ${path.basename(workspace.cwd)}: ${message}`);
    process.stdout.write(isDesktop ? `\x1b]9;${text}${BELL}` : BELL);
  }
}
