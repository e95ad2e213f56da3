// UTF-16 with a byte order mark is the only encoding that is converted. The file tools work on its UTF-8 form.
import { PilcrowError } from "@pilcrow/core";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** Returns the encoding that the byte order mark at the start of `bytes` declares, or else UTF-8. */
export function getEncoding(bytes: Buffer): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-8";
}

/** Converts UTF-16 `bytes` to UTF-8, byte order mark included. Returns any other `bytes` unchanged. */
export function convertToUtf8(bytes: Buffer): Buffer {
  const encoding = getEncoding(bytes);
  return encoding === "utf-8" ? bytes : Buffer.from(new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes));
}

export function convertFromUtf8(bytes: Buffer, encoding: Encoding): Buffer {
  if (encoding === "utf-8") return bytes;
  const littleEndian = Buffer.from(bytes.toString(), "utf16le");
  return encoding === "utf-16le" ? littleEndian : littleEndian.swap16();
}

/** Throws unless `utf8Bytes`, the result of `convertToUtf8(bytes)`, converts back to `bytes`. */
export function assertLosslessConversion(bytes: Buffer, utf8Bytes: Buffer): void {
  if (convertFromUtf8(utf8Bytes, getEncoding(bytes)).equals(bytes)) return;
  throw new PilcrowError("Nothing was changed: the file has a UTF-16 byte order mark but is not valid UTF-16.");
}
