// Takes a checkpoint. It reads only the files whose metadata has changed since the previous scan.
import type { Stats } from "node:fs";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { PilcrowError } from "@pilcrow/core";
import { joinPath } from "./byte-paths.ts";
import {
  type CachedDirectory,
  type CheckpointStore,
  computeHash,
  StaleBatchError,
  WriteBatch,
} from "./checkpoint-store.ts";
import { Coverage, type DirectoryChild, type ProjectLocation } from "./coverage.ts";
import { isDirectoryMode, NOT_COVERED, readContent } from "./file-state.ts";
import { MAX_WORKSPACE_BYTES, MAX_WORKSPACE_ENTRIES, MB } from "./limits.ts";
import { encodeTree, readTree, type TreeEntry } from "./tree.ts";

/** The scan uses synchronous calls, which are several times faster, and yields at this interval. */
const TIME_SLICE_MS = 8;
/** A second write within the timestamp resolution may leave a file's metadata unchanged. */
const TIMESTAMP_RESOLUTION_MS = { fine: 25, coarse: 2000 };
const SIGNATURE_FIELD_COUNT = 5;

export interface Checkpoint {
  tree: string;
  entryCount: number;
  /** The files that are past a size limit. */
  oversizedPaths: string[];
  /** Records that refer to `tree` must be committed through this batch. */
  batch: WriteBatch;
}

interface ScanOptions {
  signal?: AbortSignal;
  /** Limits the tree to these relative paths, which must include their ancestors. */
  includedPaths?: ReadonlySet<string>;
}

class WorkspaceTooLargeError extends PilcrowError {
  constructor() {
    const entryLimit = MAX_WORKSPACE_ENTRIES.toLocaleString("en-US");
    super(
      `The directory has more than ${entryLimit} files or ${MAX_WORKSPACE_BYTES / MB / 1024} GB that are not ignored.`,
    );
  }
}

/** The stores whose workspace exceeded a limit. It is not measured again until the store is next opened. */
const limitErrors = new WeakMap<CheckpointStore, WorkspaceTooLargeError>();

const formatVersion = ({ size, mtimeMs, ino }: Stats): string => `${size} ${mtimeMs} ${ino}`;

class Scan {
  readonly #store: CheckpointStore;
  readonly #coverage: Coverage;
  readonly #signal: AbortSignal | undefined;
  readonly #batch: WriteBatch;
  /** Undefined in a scan with `includedPaths`, whose listings are partial. */
  readonly #directoryCache: ReadonlyMap<string, CachedDirectory> | undefined;
  readonly #oversizedPaths: string[] = [];
  #entryCount = 0;
  #byteCount = 0;
  #sliceEnd = performance.now() + TIME_SLICE_MS;

  constructor(store: CheckpointStore, location: ProjectLocation, { signal, includedPaths }: ScanOptions) {
    this.#store = store;
    this.#coverage = new Coverage(location, includedPaths);
    this.#signal = signal;
    this.#batch = new WriteBatch(store);
    this.#directoryCache = includedPaths ? undefined : store.readDirectoryCache();
  }

  async run(): Promise<Checkpoint> {
    // The first scan verifies the limits before it copies anything.
    if (this.#directoryCache?.has("") === false) await this.#measureDirectory("", false);
    [this.#entryCount, this.#byteCount] = [0, 0];
    const tree = await this.#saveDirectory("", false);
    if (tree === NOT_COVERED) throw new PilcrowError("The working directory cannot be read.");
    this.#batch.commit();
    return { tree, entryCount: this.#entryCount, oversizedPaths: this.#oversizedPaths, batch: this.#batch };
  }

  async #startNextSlice(): Promise<void> {
    await yieldToEventLoop();
    this.#signal?.throwIfAborted();
    this.#sliceEnd = performance.now() + TIME_SLICE_MS;
  }

  #listChildren(directory: string, isIgnored: boolean): DirectoryChild[] | undefined {
    const children = this.#coverage.listChildren(directory, isIgnored);
    this.#entryCount += children?.length ?? 0;
    for (const { stats, isCovered } of children ?? []) if (isCovered) this.#byteCount += stats.size;
    if (this.#entryCount > MAX_WORKSPACE_ENTRIES || this.#byteCount > MAX_WORKSPACE_BYTES)
      throw new WorkspaceTooLargeError();
    return children;
  }

  async #measureDirectory(directory: string, isIgnored: boolean): Promise<void> {
    if (performance.now() > this.#sliceEnd) await this.#startNextSlice();
    for (const child of this.#listChildren(directory, isIgnored) ?? []) {
      if (child.isCovered && isDirectoryMode(child.stats.mode))
        await this.#measureDirectory(joinPath(directory, child.name), child.isIgnored);
    }
  }

  /** Returns the hash of the tree of `directory`. */
  async #saveDirectory(directory: string, isIgnored: boolean): Promise<string> {
    if (performance.now() > this.#sliceEnd) await this.#startNextSlice();
    const listedAt = Date.now();
    const children = this.#listChildren(directory, isIgnored);
    if (!children) return NOT_COVERED;
    const subtrees = new Map<string, string>();
    for (const { name, stats, isCovered, isIgnored: isChildIgnored } of children) {
      const isDirectory = isDirectoryMode(stats.mode);
      if (isDirectory && isCovered)
        subtrees.set(name, await this.#saveDirectory(joinPath(directory, name), isChildIgnored));
      else if (!isDirectory && !isCovered) this.#oversizedPaths.push(joinPath(directory, name));
    }
    const signature = computeSignature(children, subtrees);
    const cached = this.#directoryCache?.get(directory);
    if (cached?.signature === signature) return cached.tree;

    const cachedEntries = readTree(this.#store, cached?.tree);
    const entries: TreeEntry[] = [];
    let isCacheable = true;
    for (const child of children) {
      const { name, stats } = child;
      if (isDirectoryMode(stats.mode)) {
        entries.push([name, stats.mode, subtrees.get(name) ?? NOT_COVERED, 0, ""]);
        continue;
      }
      const entry = this.#saveFile(directory, child, cachedEntries.get(name), listedAt);
      entries.push(entry);
      isCacheable &&= entry[4] !== "";
      if (performance.now() > this.#sliceEnd) await this.#startNextSlice();
    }
    const tree = this.#batch.addObject(encodeTree(entries));
    if (this.#directoryCache) this.#batch.cacheDirectory(directory, { signature: isCacheable ? signature : "", tree });
    return tree;
  }

  /** `stats` precede the read, so a write during the read makes the next scan read the file again. */
  #saveFile(
    directory: string,
    { name, stats, isCovered }: DirectoryChild,
    cached: TreeEntry | undefined,
    listedAt: number,
  ): TreeEntry {
    const { mode, ctimeMs } = stats;
    const version = formatVersion(stats);
    if (!isCovered) return [name, mode, NOT_COVERED, ctimeMs, version];
    if (cached?.[2] && cached[1] === mode && cached[3] === ctimeMs && cached[4] === version) return cached;
    const content = readContent(joinPath(this.#coverage.root, joinPath(directory, name)), mode);
    if (!content) return [name, mode, NOT_COVERED, ctimeMs, ""];
    const resolutionMs = ctimeMs % 10 === 0 ? TIMESTAMP_RESOLUTION_MS.coarse : TIMESTAMP_RESOLUTION_MS.fine;
    return [name, mode, this.#batch.addObject(content), ctimeMs, ctimeMs + resolutionMs < listedAt ? version : ""];
  }
}

/** Hashes the metadata of `children`, so that an unchanged directory is recognised without reading its tree. */
function computeSignature(children: readonly DirectoryChild[], subtrees: ReadonlyMap<string, string>): string {
  const fields = new Float64Array(children.length * SIGNATURE_FIELD_COUNT);
  let names = "";
  let offset = 0;
  for (const { name, stats, isCovered } of children) {
    names += `${name}/`;
    fields[offset] = isCovered ? stats.mode : -stats.mode;
    if (!isDirectoryMode(stats.mode)) {
      fields[offset + 1] = stats.size;
      fields[offset + 2] = stats.mtimeMs;
      fields[offset + 3] = stats.ctimeMs;
      fields[offset + 4] = stats.ino;
    }
    offset += SIGNATURE_FIELD_COUNT;
  }
  const text = Buffer.from(names + [...subtrees.values()].join("/"), "latin1");
  return computeHash(Buffer.concat([text, Buffer.from(fields.buffer)]));
}

/** Saves the state of the workspace, and runs `record` in a transaction in which that state is readable. */
export async function takeCheckpoint(
  store: CheckpointStore,
  location: ProjectLocation,
  { signal, includedPaths, record }: ScanOptions & { record?: (tree: string) => void } = {},
): Promise<Checkpoint> {
  const limitError = limitErrors.get(store);
  if (limitError) throw limitError;
  for (;;) {
    const generation = store.getGeneration();
    try {
      const checkpoint = await new Scan(store, location, { signal, includedPaths }).run();
      signal?.throwIfAborted();
      if (record) checkpoint.batch.commit(() => record(checkpoint.tree));
      return checkpoint;
    } catch (error) {
      if (error instanceof WorkspaceTooLargeError && !record) limitErrors.set(store, error);
      signal?.throwIfAborted();
      if (!(error instanceof StaleBatchError) && store.getGeneration() === generation) throw error;
    }
  }
}
