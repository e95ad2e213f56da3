import { isDeepStrictEqual } from "node:util";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import { decodeJsonString, getErrorMessage, type Image, stripEscapeSequences, type ToolOutput } from "@pilcrow/core";
import { downscaleImage, toImage } from "../files/image.ts";

const MAX_IMAGES = 8;

export async function toToolOutput({ content = [], structuredContent, isError }: CallToolResult): Promise<ToolOutput> {
  const images: Image[] = [];

  async function convertBinaryBlock(label: string, mimeType: string | undefined, base64: string): Promise<string> {
    const bytes = Buffer.from(base64, "base64");
    if (mimeType?.startsWith("text/")) return `[${label}]\n${bytes}`;
    if (!mimeType?.startsWith("image/")) return `[${label}: ${bytes.length} bytes of ${mimeType ?? "data"}, not shown]`;
    if (images.length === MAX_IMAGES) return `[${label}: not shown, as a result holds at most ${MAX_IMAGES} images]`;
    try {
      const { image, note } = await downscaleImage(toImage(bytes, "It"), "It");
      images.push(image);
      return note ? `[${label}: ${note}]` : `[${label}]`;
    } catch (error) {
      return `[${label}: not shown. ${getErrorMessage(error)}]`;
    }
  }

  function convertBlock(block: ContentBlock): string | Promise<string> {
    switch (block.type) {
      case "text":
        return stripEscapeSequences(block.text);
      case "image":
      case "audio":
        return convertBinaryBlock(block.type, block.mimeType, block.data);
      case "resource_link":
        return `[link ${block.uri}] ${block.description ?? block.name}`;
      case "resource": {
        const { resource } = block;
        const label = `resource ${resource.uri}`;
        return "text" in resource
          ? `[${label}]\n${resource.text}`
          : convertBinaryBlock(label, resource.mimeType, resource.blob);
      }
    }
  }

  const parts: string[] = [];
  for (const block of content) parts.push(await convertBlock(block));
  if (structuredContent !== undefined && !parts.some((text) => isSerializationOf(text, structuredContent)))
    parts.push(JSON.stringify(structuredContent));
  return { text: parts.join("\n") || "[No output.]", isError, images: images.length ? images : undefined };
}

/** Servers often repeat structured content as text. Some wrap a value that is not an object as `{result: value}`. */
function isSerializationOf(text: string, structuredContent: unknown): boolean {
  const value = decodeJsonString(text);
  return [value, { result: value }, { result: text }].some((candidate) =>
    isDeepStrictEqual(candidate, structuredContent),
  );
}
