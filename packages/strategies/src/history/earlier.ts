// Gives the history tool access to the project's other sessions.
import { type LogReader, type Match, oneLine, type SearchQuery } from "@pilcrow/core";
import type { PageLine } from "../paging.ts";
import { describeMatch } from "./lookup.ts";

interface SessionListing {
  id: string;
  title: string;
  updatedAt: number;
}

export interface EarlierSessions {
  /** Most recently used first. Nothing outside this list can be read. */
  list(): SessionListing[];
  read(id: string): LogReader;
  search(query: SearchQuery): Iterable<Match & { session: SessionListing }>;
}

/** Throws if the session has no access to other sessions. */
export function requireEarlierSessions(earlier: EarlierSessions | undefined): EarlierSessions {
  if (!earlier) throw new Error("Other sessions are closed to this one, since memory is off. Leave out session.");
  return earlier;
}

export function openEarlierSession(earlier: EarlierSessions, id: string): { id: string; log: LogReader } {
  if (!earlier.list().some((session) => session.id === id)) {
    throw new Error(
      `This project has no earlier session "${oneLine(id, 40)}". For the current one, leave out session.`,
    );
  }
  return { id, log: earlier.read(id) };
}

const formatSessionLabel = ({ id, updatedAt }: SessionListing) =>
  `session ${id} (${new Date(updatedAt).toISOString().slice(0, 10)})`;

export function formatSessionLines(earlier: EarlierSessions, from = 0): Iterable<PageLine> {
  return generatePageLines(earlier.list(), from, (session) => `${formatSessionLabel(session)}: ${session.title}`);
}

export function formatEarlierMatchLines(earlier: EarlierSessions, query: SearchQuery, from = 0): Iterable<PageLine> {
  return generatePageLines(
    earlier.search(query),
    from,
    (match) => `${formatSessionLabel(match.session)}, ${describeMatch(match)}`,
  );
}

function* generatePageLines<Value>(
  values: Iterable<Value>,
  from: number,
  text: (value: Value) => string,
): Iterable<PageLine> {
  let offset = 0;
  for (const value of values) {
    if (offset >= from) yield { offset, text: text(value) };
    offset++;
  }
}
