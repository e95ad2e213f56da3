import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { type ExportSource, exportLines } from "@pilcrow/store";
import { joinChunks } from "./join-chunks.ts";
import { renderMarkdownExport } from "./markdown.ts";
import { renderHtmlReport } from "./report.ts";

const WRITERS = { jsonl: exportLines, md: renderMarkdownExport, html: renderHtmlReport };

export type ExportFormat = keyof typeof WRITERS;

/** Yields the export in chunks, so that it can be streamed. Only `jsonl` can be imported. */
export function exportSession(log: ExportSource, format: ExportFormat): Iterable<string> {
  return joinChunks(WRITERS[format](log));
}

function formatOfFile(file: string): ExportFormat {
  if (/\.html?(\.gz)?$/i.test(file)) return "html";
  return /\.(md|markdown)(\.gz)?$/i.test(file) ? "md" : "jsonl";
}

/** Writes the export, gzipped if `file` ends in .gz. A new file has mode 0600, like the store. */
export async function exportToFile(log: ExportSource, file: string, format = formatOfFile(file)): Promise<void> {
  const pieces = exportSession(log, format);
  const target = createWriteStream(file, { mode: 0o600 });
  await (/\.gz$/i.test(file) ? pipeline(pieces, createGzip(), target) : pipeline(pieces, target));
}
