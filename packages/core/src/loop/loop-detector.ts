import { PilcrowError } from "../errors.ts";
import type { Journal } from "../log/journal.ts";
import { getToolCallKind } from "../tools/call-metadata.ts";
import type { Result, Step } from "../view/view.ts";

const WARN_AFTER_ROUNDS = 3;
const STOP_AFTER_ROUNDS = 8;
const MAX_TRACKED_ROUNDS = 4;
const REPEATS = { warnAt: 5, stopAt: 20 };
/** A step that takes at least this long is treated as polling, and does not count as a repeat. */
const POLLING_STEP_MS = 2000;

const REFILL_WARNING =
  "[context] The context has filled several times with the same calls and the same results. It cannot hold them all " +
  "at once: work on one part at a time, read smaller ranges, and state what you conclude before you move on.";

const REPEAT_WARNING =
  "[The same call has had the same result several times in a row. Repeating it will not help: try another way, or " +
  "tell the user what stands in the way.]";

const getResultSignature = ({ call, text }: Result) =>
  `${call.name}${JSON.stringify(call.args)}${text.length}${text.slice(-200)}`;

/** Detects a turn that makes no progress: the same step repeated, or the context refilled with the same calls. */
export class LoopDetector {
  readonly #journal: Journal;
  #lastEditId: number;
  /** The call signatures between consecutive context edits, newest last. */
  #rounds = [new Set<string>()];
  #hasNewCall = true;
  #staleRounds = 0;
  #lastStep = "";
  #repeatCount = 0;

  constructor(journal: Journal) {
    this.#journal = journal;
    this.#lastEditId = journal.view.lastEditId;
  }

  recordStep(): void {
    const { view } = this.#journal;
    if (view.lastEditId !== this.#lastEditId) this.#endRound();
    const step = view.items.findLast((item) => item.type === "step");
    const signatures = step?.results.map(getResultSignature) ?? [];
    for (const signature of signatures) {
      this.#hasNewCall ||= !this.#rounds.some((round) => round.has(signature));
      this.#rounds.at(-1)?.add(signature);
    }
    if (step) this.#countRepeats(step, signatures.join());
  }

  /** Counts only calls that fail or read a file, because any other call may have a new effect each time. */
  #countRepeats({ results, at }: Step, signature: string): void {
    if (signature !== this.#lastStep) this.#repeatCount = 0;
    this.#lastStep = signature;
    const isNoProgressStep = results.every(({ call, isError }) => isError || getToolCallKind(call) === "read");
    if (!isNoProgressStep || this.#journal.now() - at >= POLLING_STEP_MS) return;
    if (++this.#repeatCount === REPEATS.warnAt)
      this.#journal.append({ type: "notice", kind: "warning", text: REPEAT_WARNING });
    if (this.#repeatCount < REPEATS.stopAt) return;
    throw new PilcrowError(
      `Stopped: the model made the same call ${REPEATS.stopAt} times in a row, with the same result.`,
    );
  }

  #endRound(): void {
    this.#lastEditId = this.#journal.view.lastEditId;
    this.#staleRounds = this.#hasNewCall ? 0 : this.#staleRounds + 1;
    this.#hasNewCall = false;
    this.#rounds = [...this.#rounds.slice(-MAX_TRACKED_ROUNDS), new Set()];
    if (this.#staleRounds === WARN_AFTER_ROUNDS)
      this.#journal.append({ type: "notice", kind: "warning", text: REFILL_WARNING });
    if (this.#staleRounds < STOP_AFTER_ROUNDS) return;
    throw new PilcrowError(
      `Stopped: the model filled the context ${STOP_AFTER_ROUNDS} times in a row with calls that it had made before. ` +
        "Split the task, or raise --context-budget.",
    );
  }
}
