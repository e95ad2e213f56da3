import type { RunUsage, Session, SessionEvent } from "@pilcrow/session";

export interface RunResult extends RunUsage {
  status: "done" | "failed" | "usage" | "limit" | "aborted";
  exitCode: number;
  answer: string;
  /** The validated answer of a run with `--output-schema`. */
  output?: unknown;
  error?: string;
  /** Missing if no session was opened, or none was stored. */
  session?: string;
  durationMs: number;
}

/** Reports the progress of a headless run. `reportResult` is called once, last. */
export interface Reporter {
  reportSession(session: Session): void;
  reportEvent(event: SessionEvent): void;
  reportAnswer(text: string): void;
  reportResult(result: RunResult): void;
}
