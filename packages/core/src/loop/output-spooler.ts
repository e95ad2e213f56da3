import { takeLastBytes } from "../text.ts";
import type { LoopContext } from "./loop-context.ts";

const SPOOL_INTERVAL_MS = 200;
const MAX_UNSAVED_BYTES = 256 * 1024;
/** An upper bound on the length of a secret. */
const MAX_SECRET_LENGTH = 2048;

/** Emits the output of a running call, and spools it periodically so that it survives a crash. */
export function createOutputSpooler(
  { journal, redact, emit }: LoopContext,
  callId: string,
): { add(text: string): void; end(): void } {
  let unsaved = "";
  let timer: NodeJS.Timeout | undefined;
  let ended = false;

  function flushToSpool(): void {
    timer = undefined;
    // A secret is recognised only when it is complete, so the last word is held back.
    const lastSpace = Math.max(unsaved.lastIndexOf(" "), unsaved.lastIndexOf("\n"));
    const cut = unsaved.length - lastSpace > MAX_SECRET_LENGTH ? unsaved.length : lastSpace + 1;
    const text = redact(unsaved.slice(0, cut));
    unsaved = unsaved.slice(cut);
    try {
      if (text) journal.log.spool(callId, text);
    } catch {
      // A write failure is reported when the result is committed.
    }
  }

  return {
    add(text) {
      if (ended) return;
      emit({ type: "tool_output", callId, text: redact(text) });
      unsaved += text;
      if (unsaved.length > 2 * MAX_UNSAVED_BYTES) unsaved = `[…]\n${takeLastBytes(redact(unsaved), MAX_UNSAVED_BYTES)}`;
      timer ??= setTimeout(flushToSpool, SPOOL_INTERVAL_MS);
    },
    end() {
      ended = true;
      clearTimeout(timer);
    },
  };
}
