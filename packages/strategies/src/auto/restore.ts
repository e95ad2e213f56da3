// Appends evicted file text at the tail when a new prompt or a failed command names it.
import {
  type Budget,
  currentRequest,
  type Draft,
  estimateCall,
  estimateMessage,
  fileDetails,
  getFilePath,
  getToolCalls,
  type LogReader,
  MAX_LISTED_FILES,
  type Result,
  type Step,
  type ToolCall,
  type View,
} from "@pilcrow/core";
import { extractIdentifiers } from "../identifiers.ts";
import { getFailureText, isFailedCommand } from "./failures.ts";
import { findOutdatedLines, listItemSources } from "./inventory.ts";
import { type Block, filterBlock, type Line } from "./lines.ts";
import { PathMentionIndex } from "./paths.ts";
import { formatPlaceholder } from "./placeholder.ts";
import { RESTORED_HEADER } from "./prompts.ts";
import { getResultSource, listSourceLines, type Source } from "./sources.ts";
import { listItemUsage } from "./usage.ts";

const RESTORED_KIND = "restored";
/** Only this many of the newest entries are searched, so that the time of a step does not grow with the log. */
const MAX_SEARCHED_ENTRIES = 600;
const MAX_RESTORED = { tokens: 2500, share: 0.05 };
const MAX_IDENTIFIER_COUNT = 20;
const MAX_PROMPT_LENGTH = 20_000;

/** What the newest prompt or failure names. */
interface References {
  paths: PathMentionIndex;
  /** Those that no earlier item in the context shows. */
  identifiers: string[];
  /** A prompt refers to all of a file. A failure refers only to the lines that it gives. */
  isPrompt: boolean;
}

export function restoreNamedText(view: View, log: LogReader, budget: Budget): Draft<"notice">[] {
  const references = view.lastEditId ? findReferences(view) : undefined;
  if (!references || !mayReferToFile(view, references)) return [];
  const shownSources = view.items.flatMap(listItemSources);
  const requestId = currentRequest(view)[0]?.id ?? 0;
  const skippedIds = new Set(
    shownSources.flatMap(({ id, evictedAt, restoredAt = 0 }) =>
      evictedAt === undefined || restoredAt >= requestId ? id : [],
    ),
  );
  const restoredSources: Source[] = [];
  let remainingTokens = Math.min(MAX_RESTORED.tokens, budget.limit * MAX_RESTORED.share);
  for (const [path, sources] of loadReferencedFiles(view, log, references)) {
    const outdatedLines = findOutdatedLines(sources.map((source) => ({ source, file: path })));
    const shownKeys = new Set(
      shownSources.flatMap((source) => (source.path === path ? listSourceLines(source) : [])).map(({ key }) => key),
    );
    // A read or write of the whole file replaces all that was shown of it before.
    const firstIndex = Math.max(
      0,
      sources.findLastIndex(({ kind, range }) => kind !== "edit" && !range),
    );
    for (const source of sources.slice(firstIndex).reverse()) {
      if (skippedIds.has(source.id)) continue;
      const isMissing = (line: Line): boolean =>
        line.key !== "" && !shownKeys.has(line.key) && !outdatedLines.has(line);
      const blocks: Block[] = [];
      for (const block of selectReferencedBlocks(source, references, remainingTokens)) {
        if (block.tokens > remainingTokens || !block.lines.some(isMissing)) continue;
        remainingTokens -= block.tokens;
        for (const { key } of block.lines) shownKeys.add(key);
        blocks.push(...filterBlock(block, (line) => !outdatedLines.has(line), true));
      }
      if (blocks.length) restoredSources.push({ ...source, blocks, removedKeys: undefined, restoredAt: view.lastId });
    }
  }
  if (restoredSources.length === 0) return [];
  const content = {
    sources: restoredSources.sort((first, second) => first.id - second.id),
    unlistedIds: [],
    usage: {},
  };
  return [{ type: "notice", kind: RESTORED_KIND, ...formatPlaceholder(RESTORED_HEADER, content, view.lastId) }];
}

function findReferences({ items }: View): References | undefined {
  const stepIndex = items.findLastIndex(({ type }) => type === "step");
  const newItems = items.slice(stepIndex + 1);
  if (stepIndex < 0 || newItems.some((item) => item.type === "notice" && item.kind === RESTORED_KIND)) return undefined;
  const prompt = newItems.findLast((item) => item.type === "user");
  const failure = (items[stepIndex] as Step).results.findLast(isFailedCommand);
  const text = prompt?.text.slice(0, MAX_PROMPT_LENGTH) ?? (failure && getFailureText(failure));
  if (!text) return undefined;
  const earlierUsage = items.slice(0, prompt ? items.indexOf(prompt) : stepIndex).flatMap(listItemUsage);
  const identifiers = [...extractIdentifiers(text)].filter(
    (identifier) => !earlierUsage.some((usage) => usage.has(identifier)),
  );
  return {
    paths: new PathMentionIndex(text),
    identifiers: identifiers.slice(0, MAX_IDENTIFIER_COUNT),
    isPrompt: prompt !== undefined,
  };
}

/** Returns false if a search of the log cannot find anything, as for the prompt "Go on". */
function mayReferToFile({ files }: View, { paths, identifiers }: References): boolean {
  const mayListMention = (list: readonly string[]): boolean =>
    list.length === MAX_LISTED_FILES || list.some((path) => paths.find(path).length > 0);
  return identifiers.length > 0 || mayListMention(files.read) || mayListMention(files.changed);
}

/** Returns, for each file that `references` names or that contains one of its identifiers, its sources, oldest first. */
function loadReferencedFiles(view: View, log: LogReader, { paths, identifiers }: References): Map<string, Source[]> {
  const after = Math.max(0, view.lastId - MAX_SEARCHED_ENTRIES);
  const results: { result: Result; replyId: number; path: string }[] = [];
  let reply: { id: number; calls: ToolCall[] } = { id: 0, calls: [] };
  for (const entry of log.entries({ after, through: view.lastId, types: ["assistant", "result"] })) {
    if (entry.type === "assistant") {
      reply = { id: entry.id, calls: getToolCalls(entry.parts) };
      continue;
    }
    const { id, text, isError, details, callId } = entry;
    const call = reply.calls.find((candidate) => candidate.id === callId);
    const path = call && !isError && getFilePath(call);
    if (!call || !path) continue;
    const result = { id, call, text, isError, details, size: estimateMessage(text) + estimateCall(call) };
    results.push({ result, replyId: reply.id, path: fileDetails.read(entry)?.path ?? path });
  }
  const hasIdentifier = ({ result }: { result: Result }): boolean =>
    identifiers.some((identifier) => result.text.includes(identifier));
  const files = new Map<string, Source[]>();
  for (const [path, fileResults] of [...Map.groupBy(results, (located) => located.path)].reverse()) {
    if (paths.find(path).length === 0 && !fileResults.some(hasIdentifier)) continue;
    const sources = fileResults.map(({ result, replyId }) => {
      const source = getResultSource(result);
      return source.kind === "read" ? source : { ...source, replyId };
    });
    files.set(
      path,
      sources.filter((source) => source.path !== undefined),
    );
  }
  return files;
}

/** Returns all blocks of a source that a prompt names if they fit in `maxTokens`, or else those with a named line. */
function selectReferencedBlocks(
  source: Source,
  { paths, identifiers, isPrompt }: References,
  maxTokens: number,
): Block[] {
  const mentions = paths.find(source.path ?? "");
  if (isPrompt && mentions.length > 0 && source.size <= maxTokens) return source.blocks;
  const isNamedLine = (line: Line): boolean =>
    mentions.some(({ lineNumber }) => lineNumber === line.number) ||
    (line.isDeclaration && line.identifiers.some((identifier) => identifiers.includes(identifier)));
  return source.blocks.filter(({ lines }) => lines.some(isNamedLine));
}
