const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_INTERVAL_MS = 120;

export interface SpinnerState {
  spinner: string;
  /** The time since the app became busy. */
  elapsedSeconds: number;
}

export class Spinner {
  readonly #onTick: () => void;
  #busySinceMs?: number;
  #timer?: NodeJS.Timeout;

  constructor(onTick: () => void) {
    this.#onTick = onTick;
  }

  /** Returns the current state. Schedules `onTick` only if `isBusy` and not `isPaused`, so an idle app never renders. */
  updateState(isBusy: boolean, isPaused: boolean): SpinnerState {
    const nowMs = performance.now();
    this.#busySinceMs = isBusy ? (this.#busySinceMs ?? nowMs) : undefined;
    clearTimeout(this.#timer);
    if (isBusy && !isPaused) this.#timer = setTimeout(this.#onTick, FRAME_INTERVAL_MS);
    return {
      spinner: FRAMES.charAt(Math.floor(nowMs / FRAME_INTERVAL_MS) % FRAMES.length),
      elapsedSeconds: Math.floor((nowMs - (this.#busySinceMs ?? nowMs)) / 1000),
    };
  }
}
