// Times the session store: appends, a list of 1,000 sessions, and the import, search and removal of 1 GB.
// usage: node benchmarks/src/store.ts [MB]
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Journal } from "@pilcrow/core";
import { openStore, type Store, searchSessions } from "@pilcrow/store";
import { formatMarkdownTable } from "./markdown.ts";
import { computeMedian, measureRun } from "./measure.ts";
import { createOutputGenerator, RARE_TERM, writeTranscript } from "./transcript.ts";

const APPEND_INTERVAL_MS = 10;

function measureMs(action: () => unknown): number {
  const start = performance.now();
  action();
  return performance.now() - start;
}

/** Returns the median milliseconds of five runs of `action`, each on a newly opened store. */
function measureOnNewStore(home: string, action: (store: Store) => unknown): number {
  const times = Array.from({ length: 5 }, () => {
    const store = openStore(home);
    const ms = measureMs(() => action(store));
    store.close();
    return ms;
  });
  return computeMedian(times);
}

function measureSmallSessions(home: string): Record<string, number> {
  const output = createOutputGenerator();
  const store = openStore(home);
  for (let count = 0; count < 1000; count++) {
    const log = store.create({ cwd: "/project" });
    new Journal(log).append({ type: "user", text: output(count) });
    log.close();
  }
  const log = store.create({ cwd: "/other" });
  const appends = 5000;
  const appendMs = measureMs(() => {
    for (let id = 1; id <= appends; id++) {
      log.append([{ entry: { type: "user", id, at: Date.now(), window: 1, text: output(id) } }]);
    }
  });
  store.close();
  return {
    "append of 4 kB, ms": appendMs / appends,
    "list of 1,000 sessions, ms": measureOnNewStore(home, (reopenedStore) => reopenedStore.list({ cwd: "/project" })),
  };
}

/** Removes session `id` with the CLI, while this process appends to another session of `store` every few milliseconds. */
async function measureRemoval(
  store: Store,
  home: string,
  id: string,
): Promise<{ seconds: number; longestWaitMs: number }> {
  const journal = new Journal(store.create({ cwd: "/writer" }));
  let longestWaitMs = 0;
  const timer = setInterval(() => {
    longestWaitMs = Math.max(
      longestWaitMs,
      measureMs(() => journal.append({ type: "mark", key: "benchmark" })),
    );
  }, APPEND_INTERVAL_MS);
  try {
    const { seconds } = await measureRun(["sessions", "rm", "--yes", id], { work: home, env: { PILCROW_HOME: home } });
    return { seconds, longestWaitMs };
  } finally {
    clearInterval(timer);
  }
}

async function measureLargeSession(home: string, megabytes: number): Promise<Record<string, number>> {
  const file = join(home, "long.jsonl");
  writeTranscript(file, megabytes * 1e6);
  const imported = await measureRun(["sessions", "import", "--here", file], {
    work: home,
    env: { PILCROW_HOME: home },
  });
  rmSync(file);
  const measureSearch = (
    query: string,
    expected: number,
    { cwd, regex }: { cwd?: string; regex?: boolean } = {},
  ): number =>
    measureOnNewStore(home, (store) => {
      const matchCount = [...searchSessions(store, store.list({ cwd }), { query, regex })].length;
      if (matchCount !== expected) throw new Error(`"${query}" was found ${matchCount} times, not ${expected}.`);
    });
  const metrics = {
    "import, s": imported.seconds,
    "import's peak memory, MB": imported.peakMb,
    "store, MB": statSync(join(home, "sessions.db")).size / 1e6,
    "search for a rare identifier in the transcript alone, ms": measureSearch(RARE_TERM, 1, { cwd: home }),
    "search for a rare identifier, ms": measureSearch(RARE_TERM, 1),
    "search for a rare word of six letters, ms": measureSearch("Quorum", 1),
    "search for a rare word of four letters, ms": measureSearch("Quor", 1),
    "search for a regular expression without a literal, ms": measureSearch("[Q][u][o][r]", 1, { regex: true }),
    "search for a regular expression that parses every entry, ms": measureSearch("(Quor)", 1, { regex: true }),
    "search for a path among many like it, ms": measureSearch("src/file1234.ts", 1),
    "search for an absent phrase of common words, ms": measureSearch("returns the socket buffer stream", 0),
  };
  const store = openStore(home);
  const large = store.list().filter(({ inherited }) => inherited > 0);
  const [small] = store.list({ cwd: "/project" });
  const smallRemoval = await measureRemoval(store, home, small?.id ?? "");
  const largeRemoval = await measureRemoval(store, home, large[0]?.id ?? "");
  store.close();
  return {
    ...metrics,
    "removal of a small session beside it, s": smallRemoval.seconds,
    "removal, s": largeRemoval.seconds,
    "longest wait of a concurrent writer, ms": Math.max(smallRemoval.longestWaitMs, largeRemoval.longestWaitMs),
  };
}

const megabytes = Number(process.argv[2] ?? 1000);
const home = mkdtempSync(join(tmpdir(), "pilcrow-store-"));
try {
  const metrics = Object.entries({ ...measureSmallSessions(home), ...(await measureLargeSession(home, megabytes)) });
  const rows = metrics.map(([name, value]) => [name, Number(value.toPrecision(3))]);
  console.log(formatMarkdownTable([`With a transcript of ${megabytes} MB`, ""], rows));
} finally {
  rmSync(home, { recursive: true });
}
