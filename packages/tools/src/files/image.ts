import { readFileSync } from "node:fs";
import { getErrorMessage, type Image, UsageError } from "@pilcrow/core";
import { imageDimensionsFromData } from "image-dimensions";
import { MAX_IMAGE_BYTES, MAX_IMAGE_SIDE, MAX_SOURCE_IMAGE_BYTES, MB } from "../limits.ts";
import { statIfExists } from "../paths.ts";
import { readFileHeader } from "./bytes.ts";

const SIGNATURES = {
  "image/png": /^\x89PNG\r\n/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8[79]a/,
  "image/webp": /^RIFF.{4}WEBP/s,
};
/** At this quality, even noise of `MAX_IMAGE_SIDE` pixels a side is smaller than `MAX_IMAGE_BYTES`. */
const JPEG_QUALITY = 80;

export function detectImageType(bytes: Buffer): string | undefined {
  const start = bytes.toString("latin1", 0, 12);
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
}

/** Returns undefined unless `path` has an image signature. Pass the result to `downscaleImage` before sending it. */
export function readImage(path: string): Image | undefined {
  const stats = statIfExists(path);
  if (!stats?.isFile() || !detectImageType(readFileHeader(path))) return undefined;
  assertImageSize(stats.size, path);
  return toImage(readFileSync(path), path);
}

/** Throws unless `bytes` has the header of a supported image. Pass the result to `downscaleImage` before sending it. */
export function toImage(bytes: Buffer, name: string): Image {
  assertImageSize(bytes.length, name);
  const mimeType = detectImageType(bytes);
  if (!mimeType || !imageDimensionsFromData(bytes))
    throw new UsageError(`${name} is not a readable png, jpeg, gif or webp image.`);
  return { mimeType, data: bytes.toString("base64") };
}

/**
 * Returns `image` within `MAX_IMAGE_SIDE` and `MAX_IMAGE_BYTES`, since an image that a provider rejects would fail every
 * later request. `note` gives both sizes if the image had to change.
 */
export async function downscaleImage(image: Image, name: string): Promise<{ image: Image; note?: string }> {
  const bytes = Buffer.from(image.data, "base64");
  const { width = 0, height = 0 } = imageDimensionsFromData(bytes) ?? {};
  if (bytes.length <= MAX_IMAGE_BYTES && Math.max(width, height) <= MAX_IMAGE_SIDE) return { image };
  const { default: sharp } = await import("sharp");
  try {
    const resized = sharp(bytes, { autoOrient: true, failOn: "error" }).resize(MAX_IMAGE_SIDE, MAX_IMAGE_SIDE, {
      fit: "inside",
      withoutEnlargement: true,
    });
    // PNG keeps the text of a screenshot sharp.
    let output =
      image.mimeType === "image/jpeg" ? undefined : await resized.png().toBuffer({ resolveWithObject: true });
    if (!output || output.data.length > MAX_IMAGE_BYTES) {
      const jpeg = resized.flatten({ background: "white" }).jpeg({ quality: JPEG_QUALITY });
      output = await jpeg.toBuffer({ resolveWithObject: true });
    }
    const { data, info } = output;
    return {
      image: { mimeType: `image/${info.format}`, data: data.toString("base64") },
      note: `${width}×${height} pixels, sent as ${info.width}×${info.height}`,
    };
  } catch (error) {
    throw new UsageError(`${name} (${width}×${height} pixels) cannot be downscaled: ${getErrorMessage(error)}`);
  }
}

function assertImageSize(bytes: number, name: string): void {
  if (bytes <= MAX_SOURCE_IMAGE_BYTES) return;
  throw new UsageError(
    `${name} is ${(bytes / MB).toFixed(2)} MB; the limit for an image is ${MAX_SOURCE_IMAGE_BYTES / MB} MB.`,
  );
}
