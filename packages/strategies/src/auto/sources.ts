// Describes each result and each piece of assistant text in one form, whether it is shown in full or as an excerpt.
import {
  changesFile,
  describeCall,
  fileDetails,
  getAssistantText,
  getCallMetadata,
  getFilePath,
  getReplacements,
  getToolCallKind,
  getWrittenText,
  memoizeWeak,
  oneLine,
  type Result,
  type Step,
} from "@pilcrow/core";
import * as z from "zod";
import { getCallKind } from "../call-kinds.ts";
import { getResultPath, stripPageFooter } from "../file-results.ts";
import { type Block, type Line, listLineKeys, splitIntoBlocks } from "./lines.ts";

const LABEL_BYTES = 70;
/** Some models read files through the shell. The groups are the first line of a `sed` range, and the path. */
const SHELL_READ = /^(?:cd \S+ && )?(?:cat|head(?: -n)?(?: -?\d+)?|sed -n ['"]?(\d+),[\d$]+p['"]?) +([\w./@+-]+)\s*$/;
const SENTENCE_END = /(?<=[.!?])\s+/;
/** A sentence that announces the next call says nothing once that call is evicted. */
const ANNOUNCEMENT =
  /^(?:(?:now|next|first|then|ok(?:ay)?),? )?(?:let me|let's|i'll|i will|i need to)\b|^now (?!(?:i|we) (?:can )?(?:see|understand|know)\b)|:$/i;
const MIN_CONCLUSION_LENGTH = 30;

export const sourceInfoSchema = z.object({
  /** The id of the result, or of the reply for assistant text. */
  id: z.number(),
  /** For an edit or a write, the reply that holds the call, and so the text. */
  replyId: z.number().optional(),
  kind: z.enum(["read", "edit", "write", "output", "remark", "answer"]),
  /** The path as the call spelled it, or the call on one line. */
  label: z.string(),
  /** Absolute for a file tool, and as spelled for a read through the shell. */
  path: z.string().optional(),
  /** The estimated tokens of the original. */
  size: z.number(),
  isShellRead: z.boolean().optional(),
  /** The lines that a read returned, unless it returned the whole file. */
  range: z.tuple([z.number(), z.number()]).optional(),
  /** The keys of the lines that an edit removed. */
  removedKeys: z.array(z.string()).optional(),
  /** Set for a search, whose repetition is a re-fetch. Repeating another command may give new output. */
  isSearch: z.boolean().optional(),
  /** The id of the newest entry when the source was last restored from history. */
  restoredAt: z.number().optional(),
  /** Set if its placeholder records it only in `details`, so that a re-fetch is still recognised. */
  isUnlisted: z.boolean().optional(),
});
export type SourceInfo = z.infer<typeof sourceInfoSchema>;

export interface Source extends SourceInfo {
  blocks: Block[];
  /** The id of the newest entry when the source was evicted. Absent while it is shown in full. */
  evictedAt?: number;
}

export const isAssistantText = ({ kind }: SourceInfo): boolean => kind === "remark" || kind === "answer";

export const isFileChange = ({ kind }: SourceInfo): boolean => kind === "edit" || kind === "write";

export const listSourceLines: (source: Source) => Line[] = memoizeWeak(({ blocks }: Source) =>
  blocks.flatMap(({ lines }) => lines),
);

/** Returns the values of all string fields in `value`, at any depth. */
export function listStrings(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(listStrings) : [];
}

export const getResultSource: (result: Result) => Source = memoizeWeak((result: Result): Source => {
  const { id, call, size, isError, shortened } = result;
  const path = isError ? undefined : getResultPath(result);
  const kind = getToolCallKind(call);
  if (path !== undefined && (kind === "read" || kind === "edit" || kind === "write")) {
    const info = { id, size, path, label: oneLine(getFilePath(call) ?? path, 200) };
    return { ...info, ...(kind === "read" ? describeRead(result) : describeChange(result)) };
  }
  const [, firstLine = "1", shellPath] = (!isError && SHELL_READ.exec(getCallMetadata(call).command ?? "")) || [];
  if (shellPath && !shortened) {
    const blocks = splitIntoBlocks(result.text, Number(firstLine));
    const range: [number, number] = [Number(firstLine), blocks.at(-1)?.lines.at(-1)?.number ?? 0];
    return { id, size, kind: "read", path: shellPath, label: shellPath, isShellRead: true, range, blocks };
  }
  const label = `${describeCall(call, LABEL_BYTES)}${isError ? " (failed)" : ""}`;
  // The replacement in a failed edit is not in the file.
  const argumentText = changesFile(call) ? "" : listStrings(call.args).join("\n");
  const blocks = [...splitIntoBlocks(result.text, shortened ? 0 : 1), ...splitIntoBlocks(argumentText, 0)];
  return { id, size, kind: "output", label, blocks, isSearch: getCallKind(call) === "search" || undefined };
});

function describeRead(result: Result): Pick<Source, "kind" | "blocks" | "range"> {
  const { call, text, shortened } = result;
  const details = fileDetails.read(result);
  const firstLine = Number(details?.firstLine ?? call.args.offset) || 1;
  if (shortened) return { kind: "read", blocks: [], range: [firstLine, firstLine] };
  const blocks = splitIntoBlocks(stripPageFooter(text), firstLine);
  const lastLine = details?.lastLine ?? blocks.at(-1)?.lines.at(-1)?.number ?? firstLine;
  const reachesEnd = details?.lastLine === undefined ? !call.args.limit : details.totalLines === lastLine;
  return { kind: "read", blocks, range: firstLine === 1 && reachesEnd ? undefined : [firstLine, lastLine] };
}

function describeChange({ call, details }: Result): Pick<Source, "kind" | "blocks" | "removedKeys"> {
  const replacements = getReplacements(call);
  if (getToolCallKind(call) === "write")
    return { kind: "write", blocks: splitIntoBlocks(getWrittenText(call) ?? "", 1) };
  const writtenKeys = new Set(replacements.flatMap(({ newText }) => listLineKeys(newText)));
  const oldKeys = new Set(replacements.flatMap(({ oldText }) => listLineKeys(oldText)));
  return {
    kind: "edit",
    blocks: replacements.flatMap(({ newText }) =>
      splitIntoBlocks(newText, findLineNumber(fileDetails.read({ details })?.diff, newText)),
    ),
    removedKeys: [...oldKeys.difference(writtenKeys)],
  };
}

/** Returns the line number at which `newText` starts on the new side of the unified `diff`, or 0 if it is not there. */
function findLineNumber(diff: unknown, newText: string): number {
  const prefix = newText.split("\n").slice(0, 3).join("\n");
  for (const hunk of typeof diff === "string" ? diff.split(/^(?=@@ )/m) : []) {
    const [header = "", ...lines] = hunk.split("\n");
    const newSide = lines.flatMap((line) => (/^[ +]/.test(line) ? line.slice(1) : [])).join("\n");
    const firstNumber = Number(/^@@ \S+ \+(\d+)/.exec(header)?.[1]);
    const offset = newSide.indexOf(prefix);
    if (firstNumber && offset >= 0) return firstNumber + newSide.slice(0, offset).split("\n").length - 1;
  }
  return 0;
}

/** The source's blocks hold an answer, or the sentences of a remark that do not announce a call. */
export const getTextSource: (step: Step) => Source = memoizeWeak((step: Step): Source => {
  const { id, isAnswer, parts } = step;
  const text = isAnswer ? getAssistantText(parts) : extractConclusion(getAssistantText(parts));
  const size = step.results.reduce((remaining, result) => remaining - result.size, step.size);
  return { id, size, kind: isAnswer ? "answer" : "remark", label: "", blocks: splitIntoBlocks(text, 0) };
});

function extractConclusion(text: string): string {
  const lines = text.trim().split("\n");
  const lastSentences = lines.pop()?.split(SENTENCE_END) ?? [];
  const conclusion = [...lines, lastSentences.filter((sentence) => !ANNOUNCEMENT.test(sentence)).join(" ")].join("\n");
  return conclusion.trim().length >= MIN_CONCLUSION_LENGTH ? conclusion : "";
}
