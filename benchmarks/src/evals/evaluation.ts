import type { Settings } from "@pilcrow/session";
import type { FakeAnswer } from "@pilcrow/testkit";

export interface Size {
  /** Files, logs or tasks. */
  count: number;
  /** The size of each. */
  tokens: number;
  window: number;
}

/** A temporary project with an agent session. */
export interface EvaluationProject {
  /** The path of `name` in the project. */
  resolvePath(name: string): string;
  writeFile(name: string, text: string): void;
  /** Empty if there is no such file. */
  readFile(name: string): string;
  /** Sends `prompt`, and returns the text of the turn's final reply. */
  sendPrompt(prompt: string): Promise<string>;
  /** Closes the session. The next prompt starts a new one. */
  endSession(): Promise<void>;
}

/** Whether each check passed, by the name of its column. */
export type Checks = Record<string, boolean[]>;

export interface VisibleContext {
  /** The full text of the context. */
  text: string;
  /** The latest prompt, or nothing if it is not in the context. */
  request: string;
  /** The output of each call made since that prompt, as far as it is still in the context. */
  outputs: string[];
  /** The output of every call in the context. */
  allOutputs: string[];
  tools: string[];
}

export interface Evaluation {
  size: Size;
  settings?: Settings;
  /** The variants to compare, one row each. The same `seed` generates the same project. */
  variants: Record<string, (project: EvaluationProject, size: Size, seed: number) => Promise<Checks>>;
  /** Returns the scripted model's next reply, as a function of `context` only. */
  generateReply(context: VisibleContext): FakeAnswer;
}
