import fs from "node:fs";

export interface AtomicWriteOptions {
  /** The mode of the new file, before the umask. Default: readable by the owner only. */
  mode?: number;
  /** The owner and exact mode to give the new file. The write fails if they cannot be set. */
  attributes?: Pick<fs.Stats, "uid" | "gid" | "mode">;
  /** Calls fsync before the rename. */
  flush?: boolean;
  /** Default: `path` followed by the process id and a random suffix. Must be on the same file system as `path`. */
  temporaryPath?: string;
}

/** Writes `data` to a temporary file and renames it to `path`. On failure, `path` is unchanged and no file is left. */
export function writeFileAtomically(
  path: string,
  data: string | Buffer | Iterable<Buffer>,
  options: AtomicWriteOptions = {},
): void {
  const { mode = 0o600, attributes, flush = false } = options;
  const temporaryPath = options.temporaryPath ?? `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  try {
    const fd = fs.openSync(temporaryPath, "wx", mode);
    try {
      for (const block of typeof data === "string" || Buffer.isBuffer(data) ? [data] : data)
        fs.writeFileSync(fd, block);
      if (flush) fs.fsyncSync(fd);
    } finally {
      fs.closeSync(fd);
    }
    if (attributes) {
      fs.chownSync(temporaryPath, attributes.uid, attributes.gid);
      fs.chmodSync(temporaryPath, attributes.mode);
    }
    fs.renameSync(temporaryPath, path);
  } catch (error) {
    fs.rmSync(temporaryPath, { force: true });
    throw error;
  }
}
