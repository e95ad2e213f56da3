import { vi } from "vitest";

export const POLL_OPTIONS = { timeout: 30_000, interval: 25 };

/** Polls `condition` and returns its first truthy result. On timeout, the error includes `describeFailure()`. */
export async function waitUntil<Result>(condition: () => Result, describeFailure = () => String(condition)) {
  try {
    return await vi.waitUntil(condition, POLL_OPTIONS);
  } catch (cause) {
    throw new Error(`Condition not met: ${describeFailure()}`, { cause });
  }
}

/** Polls until the result of `getText` contains or matches `expected`. */
export async function waitForMatch(getText: () => string, expected: string | RegExp) {
  const isMatch = () => (typeof expected === "string" ? getText().includes(expected) : expected.test(getText()));
  await waitUntil(isMatch, () => `expected ${expected} in:\n${getText()}`);
}
