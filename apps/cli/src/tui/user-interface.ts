// The terminal's implementation of the dialogs that commands and plugins may open.
import type { UserInterface } from "@pilcrow/session";
import { colorizeDiff } from "../output/colorize-diff.ts";
import type { CommandHost } from "./commands/host.ts";
import { showChoiceDialog, showConfirmDialog } from "./dialogs/choice-dialog.ts";
import { showTextDialog } from "./dialogs/text-dialog.ts";
import { editInExternalEditor } from "./editor/external-editor.ts";
import { quoteRows, sanitizeText, toSanitizedLine, truncateForPrinting, wrapText } from "./lines.ts";
import { colorChalk, style } from "./style.ts";
import { renderMarkdown } from "./transcript/markdown.ts";

export function createUserInterface(host: Pick<CommandHost, "display" | "workspace" | "restoreDrafts">): UserInterface {
  const { display } = host;
  return {
    choose: (choice) => showChoiceDialog(display, choice),
    confirm: (question, noLabel, yesLabel) => showConfirmDialog(display, question, noLabel, yesLabel),
    askText: (question) => showTextDialog(display, question),
    editText: (text) => editInExternalEditor(display, host.workspace, text),
    showText(title, text, format) {
      const renderRows = (width: number): string[] => {
        if (format === "markdown") return renderMarkdown(text, width);
        const plainText = sanitizeText(truncateForPrinting(text)).trimEnd();
        return wrapText(format === "diff" ? colorizeDiff(plainText, colorChalk).join("\n") : plainText, width);
      };
      display.printBlock((width) => [style.bold(toSanitizedLine(title)), ...quoteRows(renderRows(width - 2))]);
    },
    restoreDraft: (text) => host.restoreDrafts([text]),
  };
}
