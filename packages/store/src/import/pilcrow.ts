// Parses Pilcrow exports. Entry ids are preserved even across missing lines, since edits and placeholders reference them.
import { type Entry, entrySchema, getUnresolvedCalls, UsageError } from "@pilcrow/core";
import * as z from "zod";
import { EXPORT_VERSION, exportHeaderSchema } from "../export.ts";
import { createMissingResult } from "./conversation.ts";
import { parseRecord, type TranscriptParser } from "./format.ts";
import { InvalidLineError } from "./lines.ts";
import type { BatchWriter } from "./writer.ts";

const MAX_MISSING_ENTRIES = 10_000;
const fullTextSchema = z.string().optional();

export function parseExportHeader(line: Record<string, unknown>): z.infer<typeof exportHeaderSchema> {
  if (Number(line.version) > EXPORT_VERSION) throw new UsageError("A newer Pilcrow exported this. Update Pilcrow.");
  return parseRecord(exportHeaderSchema, line);
}

export class PilcrowParser implements TranscriptParser {
  readonly metadata: TranscriptParser["metadata"] = {};
  readonly #writer: BatchWriter;
  #expectedEntryCount = 0;

  constructor(writer: BatchWriter) {
    this.#writer = writer;
  }

  readLine(line: Record<string, unknown>): void {
    if (line.type === "pilcrow") {
      const { cwd, name, parent, createdAt, entries } = parseExportHeader(line);
      Object.assign(this.metadata, { cwd, name, parent, createdAt });
      this.#expectedEntryCount = entries;
      return;
    }
    if (Number.isNaN(new Date(parseRecord(entrySchema, line).at).getTime()))
      throw new InvalidLineError("at: not a time");
    // The original object is used instead of the parsed one, to preserve the field order.
    const { id, window: _, ...draft } = line as Entry;
    const missingCount = id - this.#writer.view.lastId - 1;
    if (missingCount < 0 || missingCount > MAX_MISSING_ENTRIES)
      throw new InvalidLineError(`item ${id} is out of order`);
    const fullText = parseRecord(fullTextSchema, line.whole);
    for (let index = 0; index < missingCount; index++)
      this.#fillGap(draft.type === "result" ? draft.callId : undefined);
    this.#writer.append({ ...draft, whole: fullText });
    if (missingCount)
      throw new InvalidLineError(
        `${missingCount === 1 ? `item ${id - 1} is` : `items ${id - missingCount}-${id - 1} are`} missing before it`,
      );
  }

  finishImport(): void {
    const { lastId } = this.#writer.view;
    if (lastId < this.#expectedEntryCount)
      throw new InvalidLineError(`the file ends at item ${lastId} of ${this.#expectedEntryCount}`);
  }

  #fillGap(nextResultCallId?: string): void {
    const step = this.#writer.view.items.findLast((item) => item.type === "step");
    const call = step && getUnresolvedCalls(step)[0];
    this.#writer.append(
      call && call.id !== nextResultCallId ? createMissingResult(call) : { type: "mark", key: "lost" },
    );
  }
}
