import { createHeadingSection } from "../components/dialog-heading.tsx";
import { createHintSection } from "../components/hint.tsx";
import { createTextField } from "../components/text-field.tsx";
import type { Display, Pane } from "../display.ts";
import { applyKey, createBuffer } from "../editor/buffer.ts";
import { composeFrame, createSpacer } from "../frame.ts";
import { isCancelKey, toSingleLineKey } from "./dialog-keys.ts";

interface TextQuestion {
  title: string;
  /** An explanation below the title. */
  text?: string;
  initial?: string;
  /** Text that is typed or pasted before any other key replaces `initial`. */
  isInitialReplaceable?: boolean;
  placeholder?: string;
  /** Masks the input. */
  secret?: boolean;
  /** Cancels the dialog. */
  signal?: AbortSignal;
}

/** Returns the trimmed text that the user enters, or undefined if the user cancels. */
export function showTextDialog(display: Display, question: TextQuestion): Promise<string | undefined> {
  let isReplaceable = question.isInitialReplaceable;
  let buffer = createBuffer(question.initial ?? "");
  const createPane = (closeDialog: (answer?: string) => void): Pane => ({
    getFrame(width, maxHeight) {
      const visibleBuffer = question.secret ? { ...buffer, text: "•".repeat(buffer.text.length) } : buffer;
      const above = [createSpacer("top"), createHeadingSection(question, width)];
      const below = [createHintSection("hint", "enter to confirm · esc to cancel")];
      return composeFrame(
        { above, ...createTextField(visibleBuffer, question.placeholder ?? "", width), below },
        maxHeight,
      );
    },
    handleKey(key) {
      if (isReplaceable && key.text !== undefined) buffer = createBuffer("");
      isReplaceable = false;
      if (isCancelKey(key)) closeDialog();
      else if (key.name === "enter") closeDialog(buffer.text.trim());
      else buffer = applyKey(buffer, toSingleLineKey(key));
    },
  });
  let cancelDialog = (): void => {};
  const answer = display.openDialog<string>((closeDialog) => {
    cancelDialog = () => closeDialog();
    return createPane(closeDialog);
  });
  question.signal?.addEventListener("abort", cancelDialog);
  return answer.finally(() => question.signal?.removeEventListener("abort", cancelDialog));
}
