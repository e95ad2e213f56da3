import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Journal } from "@pilcrow/core";
import { expect, it } from "vitest";
import { buildBloomFilter } from "../src/bloom-filter.ts";
import { foldCase } from "../src/case-fold.ts";
import { importTranscript } from "../src/import/import-transcript.ts";
import { checkStore } from "../src/integrity.ts";
import { getFullRowText } from "../src/matcher.ts";
import { MIGRATIONS } from "../src/migrations.ts";
import { openMemoryStore } from "../src/store.ts";
import { buildWordFilter } from "../src/word-filter.ts";
import { createTempDirectory, createTempStore, createUserDraft } from "./helpers.ts";

it.each(MIGRATIONS.map((_, index) => index + 1))("reads every entry of a format %i store", async (format) => {
  const home = createTempDirectory();
  cpSync(join(import.meta.dirname, "fixtures", `format-${format}`), home, { recursive: true });
  const { store } = createTempStore(home);
  expect(checkStore(store)).toEqual([]);
  expect(store.list().map(({ cwd }) => cwd)).toEqual(["/fork", "/project"]);
  for (const { id } of store.list()) {
    const file = join(home, `${id}.jsonl.gz`);
    const [, ...written] = gunzipSync(readFileSync(file)).toString().trim().split("\n");
    const rows = Array.from(store.read(id).rows(), ({ entry, whole }) => ({ ...entry, whole }));
    expect(rows).toEqual(written.map((line) => JSON.parse(line)));
    expect([...store.read(id).serializedRows()]).toEqual(written);
    expect((await importTranscript(openMemoryStore(), file)).info.entries).toBe(rows.length);
  }
  const filters = store.db.all<{ id: string; after: number; through: number; bits: Buffer; wordBits: Buffer | null }>(
    `SELECT id, after, through, sieves.bits, word_filters.bits AS wordBits
     FROM sieves LEFT JOIN word_filters USING (session, through) JOIN sessions ON key = session`,
  );
  expect(filters).not.toHaveLength(0);
  for (const { id, bits, wordBits, ...range } of filters) {
    const texts = foldCase(Array.from(store.read(id).rows(range), getFullRowText));
    expect([bits, wordBits]).toEqual([buildBloomFilter(texts), format === 1 ? null : buildWordFilter(texts)]);
  }
  const log = store.open(store.find("Sample").id);
  expect([...log.search({ query: "2999 of the üNÏcode" })]).toMatchObject([{ entry: { id: 4 } }]);
  expect(log.spooled("call-2")).toBe("compiling");
  expect(store.db.all("SELECT text FROM memories")).toEqual([{ text: "The build uses make." }]);
  const journal = new Journal(log);
  journal.append(createUserDraft("Go on."));
  expect(journal.view.items.map(({ id }) => id)).toEqual([2, 11, 12, 13]);
});
