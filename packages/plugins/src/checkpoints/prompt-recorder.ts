// Records the file changes of one prompt: a checkpoint before its first change, between its steps and at its end.
import { relative } from "node:path";
import type { PluginHost } from "@pilcrow/session";
import { encodePath, getParentPath } from "./byte-paths.ts";
import { type CheckpointStore, StaleBatchError } from "./checkpoint-store.ts";
import { HEARTBEAT_INTERVAL_MS } from "./limits.ts";
import { closeOpenPrompts } from "./open-prompts.ts";
import { type Checkpoint, takeCheckpoint } from "./scan.ts";
import { diffTrees } from "./tree.ts";

/** An older baseline is refreshed before the first change, to exclude the user's edits, if that scan is cheap. */
const BASELINE_REFRESH = { minAgeMs: 5000, maxEntryCount: 20_000 };

export class PromptRecorder {
  readonly #store: CheckpointStore;
  readonly #host: PluginHost;
  readonly #key: { session: string; id: number };
  readonly #baselineController = new AbortController();
  #baseline?: Promise<Checkpoint & { takenAt: number }>;
  /** The latest checkpoint. Defined from `begin` on. */
  #tree?: string;
  #heartbeat?: NodeJS.Timeout;

  constructor(store: CheckpointStore, host: PluginHost, promptId: number) {
    this.#store = store;
    this.#host = host;
    this.#key = { session: host.id, id: promptId };
  }

  /** Scans the workspace once, without recording anything for the prompt. */
  takeBaseline(): Promise<Checkpoint & { takenAt: number }> {
    const { signal } = this.#baselineController;
    this.#baseline ??= takeCheckpoint(this.#store, this.#host.workspace, { signal }).then((checkpoint) => ({
      ...checkpoint,
      takenAt: performance.now(),
    }));
    return this.#baseline;
  }

  /** Records the state before the prompt's first change. */
  async begin(): Promise<void> {
    const { tree, batch, entryCount, takenAt } = await this.takeBaseline();
    const record = (baselineTree: string): void => {
      closeOpenPrompts(this.#store, this.#key.session, baselineTree);
      this.#saveOpenPrompt(baselineTree);
    };
    const { minAgeMs, maxEntryCount } = BASELINE_REFRESH;
    let needsScan = performance.now() - takenAt > minAgeMs && entryCount <= maxEntryCount;
    try {
      if (!needsScan) batch.commit(() => record(tree));
    } catch (error) {
      if (!(error instanceof StaleBatchError)) throw error;
      needsScan = true;
    }
    const { signal } = this.#baselineController;
    this.#tree = needsScan ? (await takeCheckpoint(this.#store, this.#host.workspace, { signal, record })).tree : tree;
    this.#heartbeat = setInterval(() => this.#recordHeartbeat(), HEARTBEAT_INTERVAL_MS).unref();
  }

  /** Records the changes since the previous checkpoint. With `writtenPaths`, other paths' changes are not the prompt's. */
  async recordChanges(writtenPaths: ReadonlySet<string> | undefined, signal?: AbortSignal): Promise<void> {
    const through = this.#host.view.lastId;
    const ownPaths = writtenPaths && this.#listOwnPaths(writtenPaths);
    const { tree } = await takeCheckpoint(this.#store, this.#host.workspace, {
      signal,
      record: (newTree) => {
        this.#addDelta(newTree, through, ownPaths);
        this.#saveOpenPrompt(newTree);
      },
    });
    this.#tree = tree;
  }

  /** Takes the final checkpoint, of `writtenPaths` only, if `begin` has completed. Otherwise cancels the baseline. */
  async end(writtenPaths: ReadonlySet<string> | undefined): Promise<void> {
    this.#baselineController.abort();
    try {
      if (this.#tree === undefined) return;
      const through = this.#host.view.lastId;
      const ownPaths = writtenPaths && this.#listOwnPaths(writtenPaths);
      await takeCheckpoint(this.#store, this.#host.workspace, {
        includedPaths: ownPaths,
        record: (finalTree) => {
          this.#addDelta(finalTree, through, ownPaths);
          this.#store.deleteOpenPrompt(this.#key.session, this.#key.id);
        },
      });
    } finally {
      clearInterval(this.#heartbeat);
    }
  }

  /** Returns the absolute `writtenPaths` and their ancestor directories, relative to the workspace. */
  #listOwnPaths(writtenPaths: ReadonlySet<string>): Set<string> {
    const paths = new Set<string>();
    for (const writtenPath of writtenPaths) {
      for (let path = encodePath(relative(this.#host.workspace.cwd, writtenPath)); path; path = getParentPath(path))
        paths.add(path);
    }
    return paths;
  }

  #addDelta(newTree: string, through: number, ownPaths: ReadonlySet<string> | undefined): void {
    const changes = [...diffTrees(this.#store, this.#tree, newTree, ownPaths)];
    this.#store.addDelta({ ...this.#key, through, at: Date.now(), changes });
  }

  #saveOpenPrompt(tree: string): void {
    this.#store.saveOpenPrompt({ ...this.#key, tree, activeAt: Date.now() });
  }

  #recordHeartbeat(): void {
    try {
      this.#store.touchOpenPrompt(this.#key.session, this.#key.id);
    } catch {
      // The next checkpoint reports a database that cannot be written.
    }
  }
}
