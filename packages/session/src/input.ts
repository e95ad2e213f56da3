// Converts a prompt and its attachments to log entries.

import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import {
  attachmentDetails,
  BYTES_PER_TOKEN,
  type Draft,
  decodeText,
  estimateMessage,
  getByteLength,
  getErrorMessage,
  getLoopBudget,
  type Image,
  type LoopContext,
  MAX_STORED_BYTES,
  scaled,
  sum,
  truncateForContext,
  UsageError,
} from "@pilcrow/core";
import {
  convertToUtf8,
  downscaleImage,
  INVALID_UTF8_NOTICE,
  isNotebookPath,
  omitBase64,
  readImage,
  resolveFilePath,
  toImage,
} from "@pilcrow/tools";

export interface Attachment {
  name: string;
  text?: string;
  image?: Image;
}

export interface Input {
  text: string;
  attachments?: Attachment[];
  /** A check command for this prompt, instead of the session's. */
  until?: string;
  /** A JSON Schema that the answer must validate against. */
  outputSchema?: object | boolean;
}

/** Fractions of the budget. Attachments within `INLINE_SHARE` become part of the user message. */
const INLINE_SHARE = 0.2;
const SHOWN_SHARE = 0.6;

export function attachFile(cwd: string, name: string): Attachment {
  const file = resolveFilePath(cwd, name);
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) throw new Error("no such file");
    if (stats.isDirectory()) throw new Error("it is a directory");
    if (stats.size > MAX_STORED_BYTES) throw new Error("larger than the limit of 32 MB");
    const image = stats.isFile() ? readImage(file) : undefined;
    return image ? { name, image } : { name, text: readAttachedText(file, name) };
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`Cannot attach ${name}: ${getErrorMessage(error)}.`);
  }
}

/** Throws unless `base64` is an image in a format that providers accept. */
export const attachImage = (name: string, base64: string): Attachment => ({
  name,
  image: toImage(Buffer.from(base64, "base64"), name),
});

function readAttachedText(file: string, name: string): string {
  const bytes = convertToUtf8(readFileSync(file));
  const text = isNotebookPath(file) ? omitBase64(decodeText(bytes, name)) : decodeText(bytes, name);
  return isUtf8(bytes) ? text : `${text}\n[${INVALID_UTF8_NOTICE}]`;
}

/** Returns `input` with each attached image within the providers' limits. */
export async function downscaleAttachments(input: Input): Promise<Input> {
  const attachments = await Array.fromAsync(input.attachments ?? [], async (attachment) => {
    if (!attachment.image) return attachment;
    const { image } = await downscaleImage(attachment.image, attachment.name);
    return { ...attachment, image };
  });
  return { ...input, attachments };
}

const formatAttachment = ({ name, text = "(an image, attached)" }: Attachment) =>
  `<file name=${JSON.stringify(name)}>\n${text}\n</file>`;

/** Returns the user message, and the attachments too large to be part of it. Throws if the message exceeds the budget. */
export function prepareInput(
  loop: LoopContext,
  { text, attachments = [] }: Input,
): { message: Draft<"user">; largeAttachments: Attachment[] } {
  const { view } = loop.journal;
  const { limit } = getLoopBudget(loop);
  let remainingBytes = limit * INLINE_SHARE * BYTES_PER_TOKEN;
  const inlineAttachments = attachments.filter((attachment) => {
    const bytes = getByteLength(attachment.text ?? "");
    const fits = bytes <= remainingBytes;
    if (fits) remainingBytes -= bytes;
    return fits;
  });
  const largeAttachments = attachments.filter((attachment) => !inlineAttachments.includes(attachment));
  const typedText =
    text.trim() || !largeAttachments.length
      ? text
      : `See ${largeAttachments.map(({ name }) => name).join(", ")} above.`;
  const messageText = loop
    .redact([...inlineAttachments.map(formatAttachment), typedText].filter(Boolean).join("\n\n"))
    .toWellFormed();
  if (!messageText.trim()) throw new UsageError("The prompt is empty.");
  const images = attachments.flatMap(({ image }) => image ?? []);
  const pinnedSize = sum(view.items.filter(({ id }) => view.pins.includes(id)).map(({ size }) => size));
  const tokens = scaled(view, estimateMessage(messageText, images));
  const maxTokens = Math.floor(limit * 0.95 - scaled(view, view.setupSize + pinnedSize));
  if (tokens > maxTokens) {
    throw new UsageError(
      `The prompt has about ${tokens} tokens, and the context has room for ${maxTokens}. ` +
        "Put the long part in a file and attach it with @file, or raise --context-budget.",
    );
  }
  return { message: { type: "user", text: messageText, images: images.length ? images : undefined }, largeAttachments };
}

/** Appends a notice for each attachment. A long one is truncated in the view, and `history` has its full text. */
export function appendAttachments(loop: LoopContext, attachments: readonly Attachment[]): void {
  const bytes = (getLoopBudget(loop).limit * SHOWN_SHARE * BYTES_PER_TOKEN) / attachments.length;
  for (const attachment of attachments) {
    loop.journal.append((id) => ({
      type: "notice",
      kind: "attachment",
      details: attachmentDetails.create({ name: attachment.name }),
      ...truncateForContext(loop, id, formatAttachment(attachment), bytes),
    }));
  }
}
