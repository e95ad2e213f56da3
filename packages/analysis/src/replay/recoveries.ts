// A recovery is an extra request that fetches what the next step uses, and what the context once showed but no longer does.
import {
  getAssistantText,
  getCallMetadata,
  getMessageText,
  getReplacements,
  getWrittenText,
  memoizeWeak,
  type Prompt,
  type ToolCall,
} from "@pilcrow/core";
import { extractIdentifiers, extractLineIdentifiers, listLineKeys, listStrings } from "@pilcrow/strategies";
import { createToolCall } from "./annotations.ts";
import type { RecordedStep, Recording } from "./recording.ts";

const REREAD_LINES = 200;
const SEARCH_CONTEXT_LINES = 10;
const MAX_SEARCH_LINE_LENGTH = 2000;

/** Text that a step relies on, and the call that would show it again. */
export interface Dependency {
  kind: "oldText" | "identifier";
  /** Each has to occur somewhere in the context. */
  texts: string[];
  createRecovery(): { call: ToolCall; output: string };
}

/** Returns, for each step, the old text of its edits and the identifiers in what it wrote that the session had shown. */
export function findDependencies({ turns }: Recording): Map<RecordedStep, Dependency[]> {
  const dependenciesByStep = new Map<RecordedStep, Dependency[]>();
  const shownTexts: string[] = [];
  const occurrences = new Map<string, { lines: string[]; lineIndex: number }>();
  const indexIdentifiers = (text: string): void => {
    const lines = text.split("\n");
    for (const [lineIndex, line] of lines.entries()) {
      for (const identifier of extractLineIdentifiers(line)) occurrences.set(identifier, { lines, lineIndex });
    }
  };
  for (const { prompt, steps, answer } of turns) {
    indexIdentifiers(prompt);
    for (const step of answer ? [...steps, answer] : steps) {
      const assistantText = getAssistantText(step.words);
      const writtenText = [assistantText, ...step.calls.flatMap(({ call }) => listWrittenTexts(call))].join("\n");
      dependenciesByStep.set(step, [
        ...step.calls.flatMap(({ call, output }) => (output.isError ? [] : findOldTextDependency(call, shownTexts))),
        ...[...extractIdentifiers(writtenText)].flatMap((identifier) => {
          const occurrence = occurrences.get(identifier);
          return occurrence ? createIdentifierDependency(identifier, occurrence.lines, occurrence.lineIndex) : [];
        }),
      ]);
      indexIdentifiers(assistantText);
      for (const { call, output } of step.calls) {
        shownTexts.push(getWrittenText(call) ?? output.text);
        indexIdentifiers([...listStrings(call.args), output.text].join("\n"));
      }
    }
  }
  return dependenciesByStep;
}

/** Returns the code, command or search pattern in `call`. */
function listWrittenTexts(call: ToolCall): string[] {
  return listStrings([getWrittenText(call), getCallMetadata(call).command, call.args.pattern]);
}

function findOldTextDependency(call: ToolCall, shownTexts: readonly string[]): Dependency[] {
  const passages = getReplacements(call).flatMap(({ oldText }) => {
    const keys = listLineKeys(oldText);
    const sources = keys.map((key) => shownTexts.findLast((text) => text.includes(key)));
    const [source] = sources.toSorted((first, second) => (second?.length ?? 0) - (first?.length ?? 0));
    return source && sources.every(Boolean) ? [{ keys, oldText, source }] : [];
  });
  const [first] = passages;
  if (!first) return [];
  const createRecovery = () => {
    const lines = first.source.split("\n");
    const matchIndex = lines.findIndex((line) => first.keys.some((key) => line.includes(key)));
    const startIndex = Math.max(0, matchIndex - REREAD_LINES / 2);
    const page = lines.slice(startIndex, startIndex + REREAD_LINES).join("\n");
    const otherPassages = passages.filter(({ keys }) => keys.some((key) => !page.includes(key)));
    return {
      call: createToolCall("read", { path: call.args.path, offset: startIndex + 1, limit: REREAD_LINES }),
      output: [page, ...otherPassages.map(({ oldText }) => oldText)].join("\n"),
    };
  };
  return [{ kind: "oldText", texts: passages.flatMap(({ keys }) => keys), createRecovery }];
}

function createIdentifierDependency(identifier: string, lines: readonly string[], lineIndex: number): Dependency {
  const createRecovery = () => ({
    call: createToolCall("grep", { pattern: identifier, context: SEARCH_CONTEXT_LINES }),
    output: lines
      .slice(Math.max(0, lineIndex - SEARCH_CONTEXT_LINES), lineIndex + SEARCH_CONTEXT_LINES + 1)
      .map((line) => line.slice(0, MAX_SEARCH_LINE_LENGTH))
      .join("\n"),
  });
  return { kind: "identifier", texts: [identifier], createRecovery };
}

const getCachedMessageText = memoizeWeak(getMessageText);

export function isInContext({ texts }: Dependency, { messages }: Prompt): boolean {
  return texts.every((text) => messages.findLast((message) => getCachedMessageText(message).includes(text)));
}
