import type { Match, SearchQuery } from "@pilcrow/core";
import type { SessionInfo } from "./info.ts";
import { createMatcher } from "./matcher.ts";
import type { Store } from "./store.ts";

export interface SessionMatch extends Match {
  session: SessionInfo;
}

/** Lazily searches `sessions` in order, each newest first and up to the entry count in its `SessionInfo`. */
export function* searchSessions(
  store: Store,
  sessions: readonly SessionInfo[],
  query: Pick<SearchQuery, "query" | "regex">,
): IterableIterator<SessionMatch> {
  const matcher = createMatcher(query);
  for (const session of sessions) {
    const matches = store.read(session.id).findMatches({ ...query, before: session.entries + 1 }, matcher);
    for (const match of matches) yield { session, ...match };
  }
}
