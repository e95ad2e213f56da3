// Finds the lines of an entry that a query matches.
import {
  type Entry,
  getBuiltInKind,
  getEntryText,
  getErrorMessage,
  getToolCallKind,
  type Match,
  type Row,
  type SearchQuery,
  UsageError,
  unwrapEntry,
} from "@pilcrow/core";
import { createBodyPatterns } from "./body-pattern.ts";
import { createBodyRegex } from "./body-regex.ts";
import { extractRequiredLiterals } from "./literals.ts";
import { createRangePredicate, type RangePredicate } from "./range-predicate.ts";

const MAX_LINES_PER_MATCH = 5;
const CONTEXT_CHARS = 100;
const MAX_MATCH_CHARS = 200;
const MAX_QUERY_CHARS = 2000;
/** The time budget of a regular expression: `ms`, plus `msPerChar` for each character searched. */
const REGEX_TIME_BUDGET = { ms: 2000, msPerChar: 50 / 1e6 };
/** Lookarounds and modifiers can fail on a text whose line they match. Classes that match a line break can take quadratic time. */
const LINE_ONLY_SYNTAX = /\(\?(?!:)|\[\^|\\[WDPSsp]/;

export const getFullRowText = ({ entry, whole }: Row): string => whole ?? getEntryText(entry);

export interface EntryWithText {
  entry: Entry;
  text: string;
}

export interface Matcher {
  /** See `RecordQuery.bodyPatterns`. */
  bodyPatterns?: readonly string[];
  /** Matches the JSON of every string that the query matches. */
  bodyRegex?: RegExp;
  mayMatch: RangePredicate;
  match(batch: readonly EntryWithText[]): Match[];
}

export function createMatcher({ query, regex }: SearchQuery): Matcher {
  if (query.length > MAX_QUERY_CHARS) throw new UsageError(`A search may be ${MAX_QUERY_CHARS} characters at most.`);
  const pattern = regex ? compilePattern(query) : new RegExp(RegExp.escape(query), "iu");
  // One test of the full text is much faster than one for each line.
  const textPattern = regex && LINE_ONLY_SYNTAX.test(query) ? undefined : new RegExp(pattern, `${pattern.flags}m`);
  const match: Matcher["match"] = (batch) =>
    batch.flatMap(({ entry, text }) =>
      text && (textPattern?.test(text) ?? true) ? matchEntry(entry, text, pattern) : [],
    );
  const literals = regex ? extractRequiredLiterals(pattern) : [query];
  return {
    bodyPatterns: createBodyPatterns(literals),
    bodyRegex: regex ? createBodyRegex(pattern) : undefined,
    mayMatch: createRangePredicate(literals),
    match: regex ? withRegexTimeout(match) : match,
  };
}

/** Compiles `source` in Unicode mode if possible. That mode rejects common redundant escapes such as `\-`. */
function compilePattern(source: string): RegExp {
  try {
    return new RegExp(source, "iu");
  } catch {
    try {
      return new RegExp(source, "i");
    } catch (error) {
      throw new UsageError(getErrorMessage(error));
    }
  }
}

/** Runs `match` in a `vm` script, whose timeout is the only way to interrupt catastrophic backtracking. */
function withRegexTimeout(match: Matcher["match"]): Matcher["match"] {
  const vm = process.getBuiltinModule("node:vm");
  const context = vm.createContext();
  const script = new vm.Script("work()");
  let remainingMs = REGEX_TIME_BUDGET.ms;
  return (batch) => {
    if (batch.length === 0) return [];
    for (const { text } of batch) remainingMs += text.length * REGEX_TIME_BUDGET.msPerChar;
    context.work = () => match(batch);
    // CPU time is charged, since each run waits for a watchdog thread, which takes long on a busy machine.
    const start = process.threadCpuUsage();
    try {
      return script.runInContext(context, { timeout: Math.max(1, Math.ceil(remainingMs)) });
    } catch {
      throw new UsageError("The regular expression takes too long. Simplify it, or search for plain text.");
    } finally {
      const { user, system } = process.threadCpuUsage(start);
      remainingMs = Math.min(REGEX_TIME_BUDGET.ms, remainingMs - (user + system) / 1000);
    }
  };
}

function matchEntry(entry: Entry, text: string, pattern: RegExp): Match[] {
  const ownEntry = unwrapEntry(entry);
  if (ownEntry.type === "result" && getBuiltInKind(ownEntry.tool) === "history") return [];
  const skippedRanges = listHistoryCallRanges(ownEntry);
  const lines: Match["lines"] = [];
  let total = 0;
  for (let start = 0, number = 1; start < text.length; number++) {
    const lineBreak = text.indexOf("\n", start);
    const end = lineBreak < 0 ? text.length : lineBreak;
    const line = text.slice(start, text[end - 1] === "\r" ? end - 1 : end);
    const lineMatch = pattern.exec(line);
    if (
      lineMatch &&
      !skippedRanges.some(({ from, to }) => start >= from && start < to) &&
      total++ < MAX_LINES_PER_MATCH
    ) {
      const from = alignToCodePoint(line, Math.max(0, lineMatch.index - CONTEXT_CHARS));
      const to = alignToCodePoint(
        line,
        lineMatch.index + Math.min(lineMatch[0].length, MAX_MATCH_CHARS) + CONTEXT_CHARS,
      );
      lines.push({ number, offset: start + from, text: line.slice(from, to) });
    }
    start = end + 1;
  }
  return total ? [{ entry, lines, total }] : [];
}

const alignToCodePoint = (text: string, index: number): number =>
  (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;

/** Returns the offset ranges of the `history` calls in the text of `entry`. */
function listHistoryCallRanges(entry: Entry): { from: number; to: number }[] {
  if (entry.type !== "assistant") return [];
  let to = 0;
  return entry.parts.flatMap((part) => {
    const from = to;
    to += getEntryText({ ...entry, parts: [part] }).length + 1;
    return part.type === "call" && getToolCallKind(part) === "history" ? [{ from, to }] : [];
  });
}
