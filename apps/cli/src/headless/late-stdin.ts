// Forwards what arrives on stdin after a run has started.

import { getErrorMessage, getToolCalls } from "@pilcrow/core";
import type { Session, SessionEvent } from "@pilcrow/session";
import type { PipedInput } from "./stdin.ts";

/** Steers `session` with the new text before each step. Returns a function that warns about text that was never sent. */
export function forwardLateStdin(session: Session, stdin: PipedInput, warn: (message: string) => void): () => void {
  let hasEnded = false;
  let wasTurnExtended = false;
  stdin.ended.then(
    () => {
      hasEnded = true;
    },
    (error) => warn(getErrorMessage(error)),
  );

  function sendPendingText(): boolean {
    try {
      const text = stdin.takeText();
      return (
        text.trim() !== "" && session.steer({ text: "This came on stdin.", attachments: [{ name: "stdin", text }] })
      );
    } catch (error) {
      warn(getErrorMessage(error));
      return false;
    }
  }

  function handleEvent(event: SessionEvent): void {
    if (event.type === "turn_start") wasTurnExtended = false;
    const entry = event.type === "entry" ? event.entry : undefined;
    if (event.type === "turn_start" || entry?.type === "result") sendPendingText();
    // An open stdin extends a turn past its answer only once, so that a producer like `tail -f` cannot prolong it for ever.
    const isAnswer = entry?.type === "assistant" && getToolCalls(entry.parts).length === 0;
    if (isAnswer && (hasEnded || !wasTurnExtended)) wasTurnExtended = sendPendingText();
  }

  session.subscribe(handleEvent);
  return () => {
    if (stdin.hasPendingBytes()) warn("Some stdin text arrived after the last step, and the model did not receive it.");
  };
}
