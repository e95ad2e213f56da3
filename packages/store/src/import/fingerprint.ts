// Identifies a previously imported file by its content, even if lines were appended since.
import { createHash } from "node:crypto";
import type { Store } from "../store.ts";

export interface ImportFingerprint {
  /** The content's size and hash. */
  fingerprint: string;
  /** The fingerprints of the content's prefixes, at the sizes of earlier imports. */
  prefixes: string[];
  /** The content's size in bytes. */
  size: number;
}

export async function computeFingerprint({ db }: Store, chunks: AsyncIterable<Buffer>): Promise<ImportFingerprint> {
  const sql =
    "SELECT DISTINCT CAST(source AS INTEGER) AS size FROM sessions WHERE source IS NOT NULL ORDER BY size DESC";
  const importedSizes = db.all<{ size: number }>(sql).map(({ size }) => size);
  const hash = createHash("sha256");
  const prefixes: string[] = [];
  let size = 0;
  const hashBytes = (bytes: Buffer): void => {
    hash.update(bytes);
    size += bytes.length;
  };
  const getFingerprint = (): string => `${size}:${hash.copy().digest("hex")}`;
  for await (let chunk of chunks) {
    while ((importedSizes.at(-1) ?? Infinity) < size + chunk.length) {
      const length = (importedSizes.pop() ?? 0) - size;
      hashBytes(chunk.subarray(0, length));
      prefixes.push(getFingerprint());
      chunk = chunk.subarray(length);
    }
    hashBytes(chunk);
  }
  return { fingerprint: getFingerprint(), prefixes, size };
}

/** Returns the ids of the sessions imported with any of `fingerprints`, only in project `cwd` if it is given. */
export function findImportedSessions({ db }: Store, fingerprints: readonly string[], cwd?: string): string[] {
  const sql = `SELECT id FROM sessions WHERE source IN (SELECT value FROM json_each(?))
    AND cwd = coalesce(?, cwd) AND NOT partial ORDER BY key`;
  return db.all<{ id: string }>(sql, JSON.stringify(fingerprints), cwd).map(({ id }) => id);
}
