import { expect, it } from "vitest";
import { createAutoStrategy } from "../src/auto/strategy.ts";
import { createBuiltInStrategies } from "../src/built-in.ts";
import {
  createBashCall,
  createEditCall,
  createReadCall,
  createStrategyDriver,
  repeatReplies,
} from "./strategy-driver.ts";

const managed = createBuiltInStrategies().filter(({ unmanaged }) => !unmanaged);

it.each(managed)("$name does not thrash on a 32k window with its defaults", async (strategy) => {
  const driver = createStrategyDriver(strategy, { model: { window: 32_000 } });
  const work = repeatReplies(40, (index) => [
    [createReadCall(`f${index}`, 1500)],
    [createEditCall(`f${index}`)],
    [createBashCall(`test ${index}`, 500)],
  ]);
  await driver.prompt("Fix every file.", work);
  expect(driver.edits().length).toBeGreaterThan(2);
  expect(driver.edits().length).toBeLessThanOrEqual(work.length / 10);
  for (const { tokensBefore, tokensAfter } of driver.edits()) expect(tokensAfter).toBeLessThan(tokensBefore * 0.7);
});

it("auto summarises once user messages fill a small budget, instead of evicting between them", async () => {
  const driver = createStrategyDriver(createAutoStrategy(), { model: { window: 32_000 } });
  for (let index = 0; index < 60; index++)
    await driver.prompt("Read the log. ".repeat(60), [[createBashCall(`job ${index}`, 1000)]]);
  expect(driver.edits().filter(({ closes }) => closes)).toHaveLength(1);
});
