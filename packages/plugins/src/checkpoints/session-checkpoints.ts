// Decides when a session's checkpoints are taken, and reports their failures. It loads the scanner at first use.
import { fileDetails, getErrorMessage, type PendingCall, type ToolOutput } from "@pilcrow/core";
import type { PluginHost } from "@pilcrow/session";
import { resolvePath } from "@pilcrow/tools";
import { formatPathList } from "./byte-paths.ts";
import type { CheckpointStore } from "./checkpoint-store.ts";
import { MAX_FILE_BYTES, MAX_IGNORED_FILE_BYTES, MB } from "./limits.ts";
import type { PromptRecorder } from "./prompt-recorder.ts";

/** A background scan starts this long after a step begins, so that it does not delay the request. */
const SCAN_DELAY_MS = 150;

interface RunningPrompt {
  id: number;
  recorder?: Promise<PromptRecorder>;
  /** Defined from the first call that can change files. Resolves to false if there is no checkpoint. */
  hasBegun?: Promise<boolean>;
  /** The files that its calls wrote. Undefined once it has run a call that can change any file. */
  writtenPaths?: Set<string>;
  hasUnrecordedCalls?: boolean;
}

export class SessionCheckpoints {
  readonly host: PluginHost;
  readonly #isEphemeral: boolean;
  readonly #reportedPaths = new Set<string>();
  #store?: Promise<CheckpointStore>;
  #prompt?: RunningPrompt;
  #lastWarning?: string;
  #cancelBackgroundScan?: () => void;

  constructor(host: PluginHost, isEphemeral: boolean) {
    this.host = host;
    this.#isEphemeral = isEphemeral;
  }

  get isPromptRunning(): boolean {
    return this.#prompt !== undefined;
  }

  getStore(): Promise<CheckpointStore> {
    this.#store ??= import("./recording.ts")
      .then(({ CheckpointStore, getDatabasePath }) => {
        const { home, cwd } = this.host.workspace;
        return new CheckpointStore(this.#isEphemeral ? undefined : getDatabasePath(home, cwd));
      })
      .catch((error) => {
        this.#store = undefined;
        throw error;
      });
    return this.#store;
  }

  startPrompt(id: number): void {
    this.#prompt = { id, writtenPaths: new Set() };
  }

  /** Scans while the model replies: for the baseline, or to attribute the changes so far to their step. */
  scheduleBackgroundScan(): void {
    const prompt = this.#prompt;
    if (!prompt || this.host.permissions === "read-only") return;
    if (prompt.hasBegun ? !prompt.hasUnrecordedCalls : prompt.recorder) return;
    this.#cancelBackgroundScan?.();
    const controller = new AbortController();
    // A failure is reported by the next checkpoint that a call or the prompt's end waits for.
    const scan = () => this.#scanInBackground(prompt, controller.signal).catch(() => {});
    const timer = setTimeout(scan, SCAN_DELAY_MS).unref();
    this.#cancelBackgroundScan = () => {
      clearTimeout(timer);
      controller.abort("cancelled");
    };
  }

  /** Resolves when `call` may run: at once, unless it is the prompt's first that can change files. */
  async prepareForCall({ tool, metadata }: PendingCall): Promise<void> {
    const prompt = this.#prompt;
    const canChangeFiles = tool.effect === "write" || tool.effect === "execute" || metadata.kind === "command";
    if (!prompt || !canChangeFiles || this.host.permissions === "read-only") return;
    this.#cancelBackgroundScan?.();
    prompt.hasUnrecordedCalls = true;
    const paths = metadata.kind === "edit" || metadata.kind === "write" ? metadata.changedPaths : undefined;
    if (!paths) prompt.writtenPaths = undefined;
    for (const path of paths ?? []) prompt.writtenPaths?.add(resolvePath(this.host.workspace.cwd, path));
    prompt.hasBegun ??= this.#begin(prompt);
    await prompt.hasBegun;
  }

  /** Notes the real path of the file that a call wrote, which differs from its argument behind a symbolic link. */
  recordOutput({ metadata }: PendingCall, output: ToolOutput): void {
    if (!this.#prompt?.writtenPaths || !metadata.changedPaths || output.isError) return;
    const path = fileDetails.read(output)?.path;
    if (path) this.#prompt.writtenPaths.add(path);
    else this.#prompt.writtenPaths = undefined;
  }

  async endPrompt(): Promise<void> {
    const prompt = this.#prompt;
    this.#prompt = undefined;
    this.#cancelBackgroundScan?.();
    const recorder = await prompt?.recorder?.catch(() => undefined);
    try {
      await recorder?.end(prompt?.writtenPaths);
    } catch (error) {
      this.#warn(`Cannot take the checkpoint at the end of this prompt. ${getErrorMessage(error)}`);
    }
  }

  async close(): Promise<void> {
    await this.endPrompt();
    (await this.#store?.catch(() => undefined))?.close();
  }

  #getRecorder(prompt: RunningPrompt): Promise<PromptRecorder> {
    prompt.recorder ??= Promise.all([import("./recording.ts"), this.getStore()]).then(
      ([{ PromptRecorder }, store]) => new PromptRecorder(store, this.host, prompt.id),
    );
    return prompt.recorder;
  }

  async #scanInBackground(prompt: RunningPrompt, signal: AbortSignal): Promise<void> {
    const recorder = await this.#getRecorder(prompt);
    if (!prompt.hasBegun) return this.#reportOversizedFiles((await recorder.takeBaseline()).oversizedPaths);
    if (!(await prompt.hasBegun)) return;
    await recorder.recordChanges(prompt.writtenPaths, signal);
    if (!signal.aborted) prompt.hasUnrecordedCalls = false;
  }

  async #begin(prompt: RunningPrompt): Promise<boolean> {
    try {
      const recorder = await this.#getRecorder(prompt);
      this.#reportOversizedFiles((await recorder.takeBaseline()).oversizedPaths);
      await recorder.begin();
      return true;
    } catch (error) {
      if (this.#prompt === prompt)
        this.#warn(`Cannot take a checkpoint, so file changes cannot be rewound. ${getErrorMessage(error)}`);
      return false;
    }
  }

  #reportOversizedFiles(paths: readonly string[]): void {
    const newPaths = paths.filter((path) => !this.#reportedPaths.has(path));
    if (newPaths.length === 0) return;
    for (const path of newPaths) this.#reportedPaths.add(path);
    const limits = `${MAX_FILE_BYTES / MB} MB, or ${MAX_IGNORED_FILE_BYTES / MB} MB if ignored`;
    this.#warn(`A rewind cannot restore files over the checkpoint size limit (${limits}): ${formatPathList(newPaths)}`);
  }

  #warn(message: string): void {
    if (message !== this.#lastWarning) this.host.workspace.warn(message);
    this.#lastWarning = message;
  }
}
