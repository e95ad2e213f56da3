import type { BackgroundProcess } from "./background-process.ts";

export const PROCESS_KEY_PREFIX = "process:";

/** Returns the key of the `mark` that records a process until its end is stored, and of its spooled output. */
export const getProcessKey = (id: number): string => `${PROCESS_KEY_PREFIX}${id}`;

/** Returns `command` on one line of at most 200 characters. */
export const abbreviateCommand = (command: string): string =>
  command
    .trim()
    .replace(/\s+/g, " ")
    .replace(/^(.{199}).{2,}/u, "$1…");

/** The background processes of one session. */
export class ProcessTable {
  readonly processes: BackgroundProcess[] = [];
  /** Each moves one running foreground command to the background. */
  readonly foregroundDetachers = new Set<() => void>();
  readonly #listeners = new Set<(process: BackgroundProcess) => void>();

  get nextId(): number {
    return this.processes.length + 1;
  }

  listRunning(): BackgroundProcess[] {
    return this.processes.filter(({ endDescription }) => !endDescription);
  }

  add(process: BackgroundProcess): void {
    const notifyListeners = (): void => {
      for (const listener of this.#listeners) listener(process);
    };
    this.processes.push(process);
    notifyListeners();
    void process.ended.then(notifyListeners);
  }

  /** Calls `listener` when a process starts and when it ends. Returns a function that removes it. */
  subscribe(listener: (process: BackgroundProcess) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Moves the running foreground commands to the background. Returns false if there are none. */
  moveToBackground(): boolean {
    const detachers = [...this.foregroundDetachers];
    for (const detach of detachers) detach();
    return detachers.length > 0;
  }

  /** Returns one line for each process. */
  formatList(): string {
    const lines = this.processes.map(({ id, endDescription, command, startedAt }) => {
      const status = endDescription ?? `running for ${Math.round((Date.now() - startedAt) / 1000)} s`;
      return `${id}  ${status}  ${abbreviateCommand(command)}`;
    });
    return lines.join("\n") || "There are no background processes.";
  }
}
