import type { CommandRegistry, Session, SessionOptions, UserInterface, Workspace } from "@pilcrow/session";
import type { Display } from "../display.ts";
import type { Composer } from "../editor/composer.ts";
import type { Transcript } from "../transcript/transcript.ts";

/** The part of the terminal application that screen commands may use. */
export interface CommandHost {
  readonly session: Session;
  readonly workspace: Workspace;
  readonly options: SessionOptions;
  readonly commands: CommandRegistry;
  readonly display: Display;
  readonly ui: UserInterface;
  readonly composer: Pick<Composer, "history" | "restoreDrafts">;
  readonly transcript: Pick<Transcript, "startCall" | "appendCallOutput" | "finishCall">;
  openSession(overrides: SessionOptions): Promise<void>;
  reloadSession(): Promise<void>;
  runWithSpinner<Result>(label: string, task: (signal: AbortSignal) => Promise<Result>): Promise<Result>;
  requireIdle(): void;
  restoreDrafts(texts: string[]): void;
  printInfo(text: string): void;
  printError(error: unknown): void;
  quit(): void;
}
