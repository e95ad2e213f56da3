import { closeSync, openSync, readFileSync } from "node:fs";
import { PilcrowError } from "@pilcrow/core";
import { MAX_EDIT_BYTES, MAX_TRACKED_FILE_BYTES, MB } from "../limits.ts";
import { readBytesAt } from "./bytes.ts";
import { hashContent } from "./content-hash.ts";
import { convertToUtf8, getEncoding } from "./encoding.ts";
import { isNotebookPath, omitBase64 } from "./notebook.ts";

/** Random access to the text of a file as the model sees it: UTF-16 converted to UTF-8, and a notebook without base64. */
export interface TextSource extends Disposable {
  size: number;
  /** The hash of the file's own bytes. Undefined for a file that is too large to load. */
  contentHash?: string;
  /** Returns up to `length` bytes; fewer only at the end of the text. */
  readBytes(position: number, length: number): Buffer;
}

/** Opens the file at `path`, whose size is `size` and whose first bytes are `start`. */
export function openTextSource(path: string, size: number, header: Buffer): TextSource {
  const isNotebook = isNotebookPath(path);
  const needsConversion = isNotebook || getEncoding(header) !== "utf-8";
  if (needsConversion && size > MAX_EDIT_BYTES)
    throw new PilcrowError(`${path} is a notebook or UTF-16 file larger than ${MAX_EDIT_BYTES / MB} MB. Use bash.`);
  if (!needsConversion && size > MAX_TRACKED_FILE_BYTES) {
    const fd = openSync(path, "r");
    return {
      size,
      readBytes: (position, length) => readBytesAt(fd, position, length),
      [Symbol.dispose]: () => closeSync(fd),
    };
  }
  const bytes = readFileSync(path);
  const utf8Bytes = convertToUtf8(bytes);
  const text = isNotebook ? Buffer.from(omitBase64(utf8Bytes.toString("latin1")), "latin1") : utf8Bytes;
  return {
    size: text.length,
    contentHash: hashContent(bytes),
    readBytes: (position, length) => text.subarray(position, position + length),
    [Symbol.dispose]() {},
  };
}
