import { createHash } from "node:crypto";
import { type Chunks, iterateBlocks } from "./chunks.ts";

/** Returns a 64-bit hash of `content`, which is enough to detect a change and keeps the view small. */
export function hashContent(content: Buffer | Chunks): string {
  const hash = createHash("sha256");
  for (const block of Buffer.isBuffer(content) ? [content] : iterateBlocks(content)) hash.update(block);
  return hash.digest("hex").slice(0, 16);
}
