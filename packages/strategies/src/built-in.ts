import type { Strategy } from "@pilcrow/core";
import type { AutoOptions } from "./auto/assessment.ts";
import { createAutoStrategy } from "./auto/strategy.ts";
import { compactStrategy } from "./compact/strategy.ts";
import { createGraphStrategy, type GraphOptions } from "./graph/strategy.ts";
import type { Reminders } from "./window/status.ts";
import { createWindowStrategy } from "./window/strategy.ts";

const off: Strategy = { name: "off", unmanaged: true, plan: () => undefined };

export function createBuiltInStrategies(
  options: { auto?: Partial<AutoOptions>; reminders?: Reminders; graph?: GraphOptions } = {},
): Strategy[] {
  return [
    createAutoStrategy(options.auto),
    compactStrategy,
    createWindowStrategy(options.reminders),
    createGraphStrategy(options.graph),
    off,
  ];
}
