/** An error whose message is shown to the user. */
export class PilcrowError extends Error {}

/** Bad flags, settings or input. The CLI exits with 2. */
export class UsageError extends PilcrowError {}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The model itself ended the turn without a usable answer. */
export class ModelStopError extends PilcrowError {
  readonly stopCause: "refusal" | "outputLimit";

  constructor(message: string, stopCause: ModelStopError["stopCause"]) {
    super(message);
    this.stopCause = stopCause;
  }
}
