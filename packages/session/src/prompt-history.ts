// The file in which the terminal keeps typed prompts, and the removal of a session's prompts from it.

import { existsSync, globSync, readFileSync } from "node:fs";
import path from "node:path";
import { attachmentDetails } from "@pilcrow/core";
import type { SessionReader } from "@pilcrow/store";
import { writeFileAtomically } from "@pilcrow/tools";
import * as z from "zod";

const FILE_NAME = "prompt-history.jsonl";
/** `session` is missing from the records of release 0.1.0. */
const recordSchema = z.object({ cwd: z.string(), text: z.string(), session: z.string().optional() });

export type PromptRecord = z.infer<typeof recordSchema>;

export const getPromptHistoryPath = (home: string): string => path.join(home, FILE_NAME);

/** Skips a line that is not a complete record. */
export function readPromptRecords(file: string): PromptRecord[] {
  if (!existsSync(file)) return [];
  return readFileSync(file, "utf8")
    .split("\n")
    .flatMap((line) => {
      try {
        return [recordSchema.parse(JSON.parse(line))];
      } catch {
        return [];
      }
    });
}

/** Returns the texts of those `records` that were sent in `log`, whichever session they are attributed to. */
export function findSentTexts(records: readonly PromptRecord[], log: SessionReader): string[] {
  if (records.length === 0) return [];
  const { cwd } = log.info;
  const prompts = new Set<string>();
  for (const entry of log.entries({ types: ["user", "notice"] })) {
    if (entry.type === "user") prompts.add(entry.text.trim());
    else if (entry.kind === "attachment") prompts.add(String(attachmentDetails.read(entry)?.name));
  }
  const joinedPrompts = [...prompts].join("\0");
  // A stored prompt includes its attachments, and a command's arguments in place of the command.
  const isEmbedded = (text: string): boolean => joinedPrompts.includes(text.replace(/^(?:\/\S+\s+|!+)/, "").trim());
  return records
    .filter(
      (record) => prompts.has(record.text.trim()) || (!record.session && record.cwd === cwd && isEmbedded(record.text)),
    )
    .map(({ text }) => text);
}

/** Removes the matching records from the history in `home`, and from any temporary copy that a crash left there. */
export function removePromptRecords(home: string, isRemoved: (record: PromptRecord) => boolean): void {
  for (const name of globSync(`${FILE_NAME}*`, { cwd: home })) {
    const file = path.join(home, name);
    const keptRecords = readPromptRecords(file).filter((record) => !isRemoved(record));
    writeFileAtomically(file, keptRecords.map((record) => `${JSON.stringify(record)}\n`).join(""));
  }
}
