// Stores large texts deduplicated by hash, and compressed if that saves at least 10%.
import type { Database } from "./database.ts";
import { createCorruptionError } from "./failures.ts";

/** Texts shorter than this are neither compressed nor shared. */
export const MIN_BLOB_LENGTH = 16_384;
const MAX_COMPRESSION_RATIO = 0.9;

// Loaded on first use: a short session needs neither.
const loadZlib = () => process.getBuiltinModule("node:zlib");
export const hashText = (text: string): Buffer =>
  process.getBuiltinModule("node:crypto").hash("sha256", text, "buffer");

export interface CompressedText {
  packed: number;
  data: Buffer;
}

export function compressText(text: string): CompressedText {
  const uncompressed = Buffer.from(text);
  if (uncompressed.length < MIN_BLOB_LENGTH) return { packed: 0, data: uncompressed };
  const { zstdCompressSync, constants } = loadZlib();
  const data = zstdCompressSync(uncompressed, { params: { [constants.ZSTD_c_compressionLevel]: 1 } });
  return data.length < uncompressed.length * MAX_COMPRESSION_RATIO
    ? { packed: 1, data }
    : { packed: 0, data: uncompressed };
}

export function decompressText({ packed, data }: CompressedText): string {
  return (packed ? loadZlib().zstdDecompressSync(data) : data).toString();
}

/** Stores `text` and returns its blob key. Must be called inside the transaction that references that key. */
export function putBlob(db: Database, text: string): number {
  const hash = hashText(text);
  const existingBlob = db.get<{ key: number }>("SELECT key FROM blobs WHERE hash = ?", hash);
  if (existingBlob) return existingBlob.key;
  const { packed, data } = compressText(text);
  return Number(db.run("INSERT INTO blobs (hash, packed, data) VALUES (?, ?, ?)", hash, packed, data).lastInsertRowid);
}

export function getBlob(db: Database, key: number): string {
  const blob = db.get<CompressedText>("SELECT packed, data FROM blobs WHERE key = ?", key);
  if (!blob) throw createCorruptionError(db.path, "a stored text is missing");
  return db.runWithStoreErrors(() => decompressText(blob));
}
