import * as fc from "fast-check";
import { expect, it } from "vitest";
import { parseTokens } from "../src/context/budget.ts";
import { getByteLength, stripControlSequences, takeFirstBytes, takeLastBytes, truncateMiddle } from "../src/text.ts";

const text = fc.string({ unit: fc.constantFrom("a", "\n", "é", "汉", "😀"), maxLength: 200 });
const options = { seed: 1, numRuns: 1000 };

it("never cuts inside a character, and keeps as much as fits", () => {
  fc.assert(
    fc.property(text, fc.nat(300), (whole, bytes) => {
      const [start, end] = [takeFirstBytes(whole, bytes), takeLastBytes(whole, bytes)];
      expect([
        whole.startsWith(start),
        whole.endsWith(end),
        truncateMiddle(whole, bytes, () => "…").isWellFormed(),
      ]).toEqual([true, true, true]);
      for (const part of [start, end]) {
        expect([
          part.isWellFormed(),
          getByteLength(part) <= bytes,
          part === whole || getByteLength(part) > bytes - 4,
        ]).toEqual([true, true, true]);
      }
    }),
    options,
  );
});

it("leaves no control character that a terminal would obey", () => {
  const noisy = fc.string({ unit: fc.constantFrom("\x1b", "[", "]", "2J", "\x07", "\x9b", "\r", "a", ";", "\\") });
  fc.assert(
    fc.property(noisy, (raw) => !/\p{Cc}/u.test(stripControlSequences(raw))),
    options,
  );
});

it("lets no text read backwards", () => {
  expect(stripControlSequences("report\u202efdp.sh")).toBe("reportfdp.sh");
});

it("reads budgets as people write them, and refuses the rest", () => {
  expect(["80000", "80,000", "80K", " 80 k", "0.08m", "40%"].map((each) => parseTokens(each, 200_000))).toEqual(
    Array(6).fill(80_000),
  );
  for (const bad of ["", "0", "-5", "80kb", "150%", "8,0"])
    expect(() => parseTokens(bad, 200_000)).toThrow("not a number of tokens");
});
