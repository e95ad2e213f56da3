import { describe, expect, it } from "vitest";
import { NO_USAGE } from "../src/usage.ts";
import { applyEntry } from "../src/view/apply-entry.ts";
import { estimateText } from "../src/view/estimate.ts";
import { EMPTY_VIEW, tokensOf } from "../src/view/view.ts";

const buildView = (...drafts: object[]) =>
  drafts.reduce(
    (view: any, draft, index) =>
      applyEntry(view, { id: index + 1, at: 0, window: 1, ...draft } as any, () => undefined),
    EMPTY_VIEW,
  ) as typeof EMPTY_VIEW;

const text = "word ".repeat(700);
const ask = { type: "user", text };
const createCountedReply = (input: number) => ({
  type: "assistant",
  parts: [],
  stop: "stop",
  usage: { ...NO_USAGE, input },
});

it("takes a Chinese character for most of a token, not for a quarter", () => {
  expect(estimateText("汉".repeat(1000))).toBeGreaterThan(800);
});

it("starts from the provider's count, and weighs new text as that count did", () => {
  expect(tokensOf(buildView(ask, createCountedReply(2000)))).toBe(2000);
  expect(tokensOf(buildView(ask, createCountedReply(2000), ask))).toBeCloseTo(4000, -1);
});

it("forgets the count after an edit, and the weight after a change of model", () => {
  const edit = { type: "edit", hide: [1], show: [], shorten: [] };
  expect(tokensOf(buildView(ask, ask, createCountedReply(4000), edit))).toBeCloseTo(2000, -1);
  const setup = { type: "setup", model: "other", system: "", tools: [] };
  expect(tokensOf(buildView(ask, createCountedReply(2000), setup))).toBeCloseTo(1005, -1);
});

describe("summarised thinking", () => {
  const EMPTY_EDIT = { type: "edit", hide: [], show: [], shorten: [] };
  const thinking = { type: "thinking", text: "A summary.", signature: "s" };
  const buildReply = (input: number, usage: object = { reasoning: 6000 }, parts: object[] = [thinking]) => ({
    type: "assistant",
    parts: [...parts, { type: "text", text: "ok" }],
    stop: "stop",
    usage: { ...NO_USAGE, input, output: 6000, ...usage },
  });
  const countThousands = (...drafts: object[]) => Math.round(tokensOf(buildView(...drafts)) / 1000);

  it.each([{ reasoning: 6000 }, { reasoning: 0 }])(
    "is counted at its billed length and freed by an edit: %o",
    (usage) => {
      const drafts = [ask, buildReply(1000, usage), buildReply(7000, usage), buildReply(13_000, usage)];
      expect(countThousands(...drafts)).toBe(19);
      expect(countThousands(...drafts, EMPTY_EDIT)).toBe(1);
    },
  );

  it("is not counted once the provider's counts exclude it", () => {
    const drafts = [ask, buildReply(1000), buildReply(1010), buildReply(1020)];
    expect(countThousands(...drafts, ask)).toBe(2);
    expect(countThousands(...drafts, ask, EMPTY_EDIT)).toBe(2);
  });

  it("is counted for the current turn only if the provider strips earlier turns", () => {
    const drafts = [ask, buildReply(1000), buildReply(7000), ask, buildReply(2000), buildReply(8000)];
    expect(countThousands(...drafts)).toBe(14);
    expect(countThousands(...drafts, EMPTY_EDIT)).toBe(2);
  });

  it("is not counted if no part sends it back", () => {
    expect(countThousands(ask, buildReply(1000, { reasoning: 6000 }, []))).toBe(1);
  });

  it("stays counted after an edit if the signature of a call carries it", () => {
    const signedCall = { type: "call", id: "a", name: "read", args: {}, signature: "s" };
    expect(countThousands(ask, buildReply(1000, { reasoning: 6000 }, [thinking, signedCall]), EMPTY_EDIT)).toBe(7);
  });
});
