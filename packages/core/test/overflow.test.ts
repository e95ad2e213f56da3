import { expect, it } from "vitest";
import { computeBudget } from "../src/context/budget.ts";
import { inferLimitFromTruncation } from "../src/context/overflow.ts";
import type { ModelInfo } from "../src/model.ts";
import { NO_USAGE } from "../src/usage.ts";
import { EMPTY_VIEW, type Item } from "../src/view/view.ts";

const prices = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const model: ModelInfo = {
  ref: "local/m",
  window: 1_000_000,
  isWindowExplicit: false,
  maxOutput: 32_000,
  prices,
  acceptsImages: false,
  mayTruncate: true,
};

function inferLimit(size: number, read: number, before?: number, info = model, items: Item[] = []) {
  const view = { ...EMPTY_VIEW, items, size, reported: before ? { tokens: before, size: before } : undefined };
  const origin = { provider: "local", model: "m", api: "" };
  return inferLimitFromTruncation(view, info, { parts: [], origin, stop: "stop", usage: { ...NO_USAGE, input: read } })
    ?.accepts;
}

it("takes a count far below the estimate, or one that has stopped growing, for a server that cuts in silence", () => {
  expect([inferLimit(20_000, 4096), inferLimit(6000, 4096, 4050)]).toEqual([4096, 4096]);
});

it("does not take a thrifty tokeniser, a missing count or a hosted provider for one", () => {
  const hosted = { ...model, mayTruncate: false };
  expect([
    inferLimit(20_000, 13_000),
    inferLimit(9000, 6500, 4000),
    inferLimit(20_000, 0),
    inferLimit(20_000, 4096, undefined, hosted),
  ]).toEqual(Array(4).fill(undefined));
});

it("judges by the text alone where there are images", () => {
  const images = Array(4).fill({ mimeType: "image/png", data: "" });
  const items: Item[] = [{ type: "user", id: 1, slot: 1, at: 0, size: 6400, text: "", images }];
  expect([9400, 30_000].map((size) => inferLimit(size, 3000, undefined, model, items))).toEqual([undefined, 3000]);
});

it("caps a huge window unless the user chose it, and stays below a price tier", () => {
  expect(computeBudget(model, {})).toMatchObject({ window: 320_000, reserve: 64_000, keep: 40_000, limit: 256_000 });
  expect(computeBudget({ ...model, isWindowExplicit: true }, {}).limit).toBe(936_000);
  expect(computeBudget({ ...model, priceTier: 200_000 }, {}).limit).toBeLessThan(200_000);
});
