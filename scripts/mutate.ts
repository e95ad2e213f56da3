// Verifies that the property test of the guarantees can fail: applies one mutation at a time in memory, and runs it.
import { createVitest } from "vitest/node";

const TEST = "packages/sdk/test/guarantees.test.ts";

/** Each mutation is a file, a source fragment and its replacement. */
const MUTATIONS: Record<string, [string, string, string]> = {
  "the budget is not enforced": [
    "core/src/loop/enforce-budget.ts",
    "tokensOf(journal.view) > budget.limit &&",
    "false &&",
  ],
  "a result is evicted without its call": [
    "core/src/view/items.ts",
    "removeUnansweredCalls(item.parts, results), results",
    "item.parts, results",
  ],
  "thinking is retained after an edit": [
    "core/src/view/items.ts",
    "return removeThinking(retainedItems);",
    "return retainedItems;",
  ],
  "long output is stored truncated": [
    "core/src/loop/tool-batch.ts",
    "return { text, whole, wholeBytes };",
    "return { text };",
  ],
  "placeholders are not written": ["core/src/context/edits.ts", "(edit.traces ?? []).map(", "[].map("],
  "the pending request can be evicted": ["core/src/view/view.ts", "...pendingRequests(view).map(({ id }) => id)]", "]"],
  "pins are ignored": ["core/src/view/view.ts", "new Set([...view.pins, ", "new Set(["],
  "notices are inserted at the front": ["core/src/view/items.ts", "entry.slot ?? id", "entry.slot ?? 0"],
  "a resume skips an entry": ["core/src/log/journal.ts", "after: start.lastId,", "after: start.lastId + 3,"],
  "user messages are evicted before tool output": [
    "core/src/context/fallback.ts",
    " && !userItemIds.has(item.id);",
    ";",
  ],
};

for (const [name, [file, before, after]] of Object.entries(MUTATIONS)) {
  let applied = false;
  const transform = (code: string, id: string) => {
    if (!id.endsWith(file) || !code.includes(before)) return undefined;
    applied = true;
    return code.replace(before, after);
  };
  const plugins = [{ name: "mutation", enforce: "pre" as const, transform }];
  const vitest = await createVitest("test", { watch: false, fsModuleCache: false, reporters: [{}] }, { plugins });
  const { testModules } = await vitest.start([TEST]);
  await vitest.close();
  const caught = testModules.some((module) => [...module.children.allTests("failed")].length > 0);
  console.log(`${!applied ? "OUTDATED" : caught ? "caught  " : "MISSED  "} ${name}`);
  process.exitCode = 0;
  if (!applied || !caught) process.on("exit", () => process.exit(1));
}
