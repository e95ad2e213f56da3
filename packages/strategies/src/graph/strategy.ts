import { type Strategy, tokensOf } from "@pilcrow/core";
import { listChunks } from "./chunks.ts";
import { createChunkEvictionEdit } from "./evict.ts";
import { type EvictionOrder, sortForEviction } from "./order.ts";
import { CANNOT_FIT, GUIDANCE } from "./prompts.ts";
import { delimiterTool } from "./tool.ts";

export interface GraphOptions {
  /** The share of the budget to evict down to. Stopping just under it would break the cache every few requests. */
  lowWater?: number;
  order?: EvictionOrder;
}

export function createGraphStrategy({ lowWater = 0.5, order = "oldest-first" }: GraphOptions = {}): Strategy {
  return {
    name: "graph",
    guidance: GUIDANCE,
    tools: [delimiterTool],
    maxBudget: 80_000,
    plan(view, budget) {
      if (tokensOf(view) <= budget.limit) return undefined;
      const edit = createChunkEvictionEdit(
        view,
        sortForEviction(listChunks(view, budget), order),
        budget.limit * lowWater,
      );
      if (edit) return { edit };
      const last = view.items.at(-1);
      if (last?.type === "notice" && last.text === CANNOT_FIT) return undefined;
      return {
        notices: [{ kind: "warning", text: CANNOT_FIT }],
        warning: "No chunk is left to evict, so the open chunk is being truncated to fit the budget.",
      };
    },
  };
}
