import { Journal, type SearchQuery, UsageError } from "@pilcrow/core";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { BLOOM_FILTER_CHARS, buildBloomFilter, createMembershipTest } from "../src/bloom-filter.ts";
import { createBodyRegex } from "../src/body-regex.ts";
import { foldCase } from "../src/case-fold.ts";
import { createMatcher } from "../src/matcher.ts";
import { searchSessions } from "../src/search.ts";
import { openMemoryStore } from "../src/store.ts";
import { buildWordFilter } from "../src/word-filter.ts";
import { createReplyDraft, createResultDraft, createSessionWith, createUserDraft } from "./helpers.ts";

function createSearchFixture(...drafts: Parameters<typeof createSessionWith>[1]) {
  const store = openMemoryStore();
  const log = store.read(createSessionWith(store, drafts));
  const search = (query: string, overrides?: Partial<SearchQuery>) => [...log.search({ query, ...overrides })];
  return { log, search, ids: (...args: Parameters<typeof search>) => search(...args).map(({ entry }) => entry.id) };
}

function passesIndex(query: SearchQuery, text: string): boolean {
  const texts = foldCase(["other", text]);
  return createMatcher(query).mayMatch((table) =>
    table === "sieves" ? buildBloomFilter(texts) : buildWordFilter(texts),
  );
}

it("finds literal text in any case and script, newest first, and pages", () => {
  const { ids } = createSearchFixture(
    createUserDraft("ΣΊΣΥΦΟΣ a.b(c)"),
    createUserDraft("σίσυφος axb"),
    createUserDraft("Привет 𐐀𐐀𐐀"),
  );
  expect([ids("σίσυφοσ"), ids("σίσυφοσ", { before: 2 }), ids("A.B(C"), ids("ПРИВЕТ 𐐨")]).toEqual([
    [2, 1],
    [1],
    [1],
    [3],
  ]);
  expect([ids("axb", { window: 1 }), ids("axb", { window: 2 })]).toEqual([[2], []]);
});

it("searches the truncated parts of an output, and reports the offset", () => {
  const fullText = `${"early\n".repeat(5000)}${"🙂".repeat(3000)}!needle${"🙂".repeat(3000)}\n${"needle\n".repeat(20)}`;
  const [match] = createSearchFixture(createResultDraft("cut", { whole: fullText })).search("NEEDLE");
  expect(match).toMatchObject({ total: 21, lines: { length: 5, 0: { number: 5001 } } });
  for (const { offset, text } of match!.lines) {
    expect(fullText.slice(offset, offset + text.length)).toBe(text);
    expect([text.isWellFormed(), text.length < 300, text.includes("needle")]).toEqual([true, true, true]);
  }
});

it("excludes history calls and results, but not other parts of the same entry", () => {
  const createCall = (name: string) => ({ type: "call" as const, id: name, name, args: { query: "needle" } });
  const { search, log } = createSearchFixture(
    createReplyDraft([createCall("history"), createCall("grep")]),
    createResultDraft("needle", { tool: "history" }),
  );
  expect(search("needle")).toMatchObject([{ total: 1, lines: [{ offset: log.getFullText(1)!.lastIndexOf("query") }] }]);
});

it("matches regular expressions within one line", () => {
  const { ids } = createSearchFixture(createUserDraft("alpha\r\nbeta-1"));
  const found = ["^ALPHA$", "beta\\-\\d", "\\p{L}{5}", "alpha\\s+beta", "^beta", "alpha(?!\\r)", "a\\r\\nb"].map(
    (query) => ids(query, { regex: true }).length,
  );
  expect(found).toEqual([1, 1, 1, 0, 1, 1, 0]);
  expect(() => ids("(", { regex: true })).toThrow(UsageError);
});

it("times out a regular expression with catastrophic backtracking", () => {
  expect(() => createSearchFixture(createUserDraft(`${"a".repeat(60)}!`)).search("(a+)+$", { regex: true })).toThrow(
    /takes too long/,
  );
});

it("finds each fact in a long session, while it is written and in a partial fork", () => {
  const store = openMemoryStore();
  const log = store.create({ cwd: "/" });
  const journal = new Journal(log);
  for (let id = 1; id <= 300; id++)
    journal.append(createUserDraft(`${"filler ".repeat(BLOOM_FILTER_CHARS / 28)} fact-${id}.`));
  const fork = store.fork(log.info.id, { cwd: "/", through: 150 });
  for (const id of [1, 4, 5, 44, 45, 149, 150, 151, 300]) {
    const found = searchSessions(store, store.list(), { query: `FACT-${id}.` });
    const expected = [...(id <= 150 ? [fork] : []), log].map(({ info }) => [info.id, id]);
    expect(Array.from(found, ({ session, entry }) => [session.id, entry.id])).toEqual(expected);
  }
});

it("returns the matches of thousands of short entries newest first", () => {
  const { ids } = createSearchFixture(...Array.from({ length: 2500 }, () => createUserDraft("needle")));
  expect(ids("needle")).toEqual(Array.from({ length: 2500 }, (_, index) => 2500 - index));
});

it("has a Bloom filter that accepts every substring of its text, and rejects other text", () => {
  const property = fc.property(
    fc.string({ unit: "binary", maxLength: 80 }),
    fc.nat(40),
    fc.nat(40),
    (text, from, length) => passesIndex({ query: text.slice(from, from + length) }, text),
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(createMembershipTest("something else")?.(buildBloomFilter(foldCase(["the quick brown fox"])))).toBe(false);
});

it("has a word filter that accepts every substring of its text, and rejects an absent word of four letters", () => {
  const text = fc.string({ unit: fc.constantFrom(..."abKk\u212aſ09_ \0éß中𐐀"), minLength: 20, maxLength: 60 });
  const property = fc.property(text, fc.nat(20), fc.nat(12), (text, from, length) =>
    passesIndex({ query: text.slice(from, from + length) }, text),
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(["QUIC", "quor", "быстр", "стол"].map((query) => passesIndex({ query }, "the quick Быстрая"))).toEqual([
    true,
    false,
    true,
    false,
  ]);
});

it("tests the JSON of an entry against a regular expression without false negatives", () => {
  const atom = fc.constantFrom(
    ...String.raw`a k " \\ \t . \d \w \s \W [ab] [!-#] [A-a] [^a] [\w-] 𐐨 \ud801 (a|")`.split(" "),
  );
  const piece = fc.tuple(atom, fc.constantFrom("", "", "", "?", "{2}", "{1,2}", "*", "+", "|", "\\b", "$"));
  const text = fc.string({ unit: fc.constantFrom(...'aaAb\u212a1-"\\\t𐐀', "\ud801"), maxLength: 10 });
  let testedCount = 0;
  const property = fc.property(
    fc.array(piece, { minLength: 1, maxLength: 3 }),
    fc.constantFrom("i", "iu"),
    fc.array(text),
    (pieces, flags, texts) => {
      const pattern = new RegExp(pieces.flat().join(""), flags);
      const bodyRegex = createBodyRegex(pattern);
      const matchingTexts = bodyRegex ? texts.filter((each) => pattern.test(each)) : [];
      testedCount += matchingTexts.length;
      return matchingTexts.every((each) => bodyRegex?.test(JSON.stringify(each)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 5000 });
  expect(testedCount).toBeGreaterThan(1000);
  expect(createBodyRegex(/\b[a-f]{4}-\d+/i)?.test('{"text":"abc-1"}')).toBe(false);
});

it("matches a regular expression in a truncated output, a large entry and the text generated for a reply", () => {
  const { ids } = createSearchFixture(
    createResultDraft("cut", { whole: "end of" }),
    createUserDraft(`${"filler ".repeat(5000)}end of`),
    createReplyDraft([{ type: "thinking", text: "hm" }]),
    createUserDraft("other"),
  );
  expect(ids("[e][n][d] [o][f]", { regex: true })).toEqual([3, 2, 1]);
});

it("uses the Bloom filter for a regular expression without false negatives", () => {
  const mayMatch = (query: string, text: string) => passesIndex({ query, regex: true }, text);
  const atom = fc.constantFrom("abcde", "BCDEA", "a", "𐐀", ".", "\\x61", "[ab]", "(abcde|x)");
  const piece = fc
    .tuple(atom, fc.constantFrom("", "", "?", "{0}", "+", "|", "\\b", "(?!cdeab)"))
    .map((pair) => pair.join(""));
  const text = fc.array(fc.constantFrom("abcde", "a", "x", "-", "𐐨", " ")).map((parts) => parts.join(""));
  let matches = 0;
  const property = fc.property(fc.array(piece, { minLength: 1, maxLength: 4 }), fc.array(text), (pieces, texts) => {
    const query = pieces.join("");
    const matching = texts.filter((each) => new RegExp(query, "iu").test(each));
    matches += matching.length;
    return matching.every((each) => mayMatch(query, each));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
  expect(matches).toBeGreaterThan(100);
  expect(mayMatch("timeout after \\d+ms|ECONNRESET", "the quick brown fox")).toBe(false);
});

it("has an index that folds case as widely as the search does", () => {
  const cased = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).filter((char) =>
    /\p{Cased}/u.test(char),
  );
  const all = cased.join("");
  const missed = cased.filter((char) =>
    all.match(new RegExp(char, "giu"))!.some((equal) => !passesIndex({ query: equal.repeat(5) }, char.repeat(5))),
  );
  expect(missed).toEqual([]);
});

it("finds every substring of a line of an entry's text, in any case", () => {
  const unit = fc.constantFrom(...'aKks\u212aſ1_%é É中𐐀"\\\t\n.');
  const text = fc.string({ unit, maxLength: 12 });
  fc.assert(
    fc.property(text, text, text, fc.nat(), fc.integer({ min: 1, max: 8 }), (thinking, key, value, offset, length) => {
      const { log, ids } = createSearchFixture(
        createReplyDraft([
          { type: "thinking", text: thinking },
          { type: "call", id: "c", name: "edit", args: { [key]: [null, { value }, 1e21] } },
        ]),
      );
      const characters = [...log.getFullText(1)!];
      const [query] = characters
        .slice(offset % characters.length)
        .slice(0, length)
        .join("")
        .split("\n");
      expect([ids(query!), ids(query!.toLowerCase()), ids(query!.toUpperCase())]).toEqual([[1], [1], [1]]);
    }),
    { numRuns: 500 },
  );
});
