// Times work with and without overlap: searches that start while the reply streams, and a connection opened during typing.
// usage: node benchmarks/src/prefetch.ts
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { setDefaultCACertificates } from "node:tls";
import { createSession } from "@pilcrow/sdk";
import { createCliFixture, type FakeReply, startTlsRelay } from "@pilcrow/testkit";
import { formatMarkdownTable } from "./markdown.ts";
import { computeMedian, generateSourceText } from "./measure.ts";

const FILE_COUNT = 10_000;
const ROUNDS = 7;
/** A call of about 25 tokens is three events, so this streams about 60 tokens a second. */
const EVENT_INTERVAL_MS = 140;
const ROUND_TRIP_MS = 50;
const TYPING_MS = 1000;
const SEARCH_REPLY: FakeReply = {
  calls: ["alpha", "beta", "gamma", "delta"].map((word) => ["grep", { pattern: `\\w+_${word}_\\d` }]),
  chunkDelayMs: EVENT_INTERVAL_MS,
};

await using fixture = await createCliFixture({
  api: "anthropic-messages",
  turn: ({ fresh }) => (fresh.endsWith("Search.") ? SEARCH_REPLY : { text: "Done." }),
});
for (let index = 0; index < FILE_COUNT; index++)
  writeFileSync(fixture.file(`file${index}.ts`), generateSourceText(`file${index}`, 2000));

/** Returns the milliseconds from the end of the reply to its last result. */
async function measureSearchWait(isPrefetching: boolean): Promise<number> {
  const session = await createSession({ cwd: fixture.work, env: fixture.env, ephemeral: true });
  for (const tool of session.runtime.tools) tool.isPrefetchable &&= isPrefetching;
  const commitTimes: number[] = [];
  session.subscribe((event) => {
    const isReply = event.type === "entry" && event.entry.type === "assistant" && event.entry.stop === "toolUse";
    if (isReply || (event.type === "entry" && event.entry.type === "result")) commitTimes.push(performance.now());
  });
  await session.prompt("Search.");
  await session.close();
  return Math.max(...commitTimes) - Math.min(...commitTimes);
}

/** Returns the milliseconds from submitting a prompt to its arrival at a TLS server. */
async function measurePromptWait(isPreconnecting: boolean): Promise<number> {
  await using tlsFixture = await createCliFixture({ turn: () => ({ text: "Done." }) });
  using _relay = await startTlsRelay(tlsFixture, ROUND_TRIP_MS);
  setDefaultCACertificates([readFileSync(tlsFixture.env.NODE_EXTRA_CA_CERTS ?? "")]);
  const session = await createSession({ cwd: tlsFixture.work, env: tlsFixture.env, ephemeral: true });
  if (isPreconnecting) session.preconnect();
  await sleep(TYPING_MS);
  const submittedAt = performance.now();
  await session.prompt("Hello.");
  await session.close();
  return (tlsFixture.requests[0]?.arrivedAt ?? Number.NaN) - submittedAt;
}

async function measureMedians(measureWait: (isOverlapping: boolean) => Promise<number>): Promise<string[]> {
  const waits: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    waits[0].push(await measureWait(true));
    waits[1].push(await measureWait(false));
  }
  return waits.map((samples) => computeMedian(samples).toFixed(0));
}

const rows = [
  ["wait for four searches, ms", ...(await measureMedians(measureSearchWait))],
  ["wait for a typed prompt to arrive, ms", ...(await measureMedians(measurePromptWait))],
];
console.log(formatMarkdownTable(["", "with overlap", "without"], rows));
