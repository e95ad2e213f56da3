// A context strategy: when the context is nearly full, old tool results shrink to one line each.
// Try it:    pilcrow -e recent-results.ts --context-mode recent
// Score it:  pilcrow replay -e recent-results.ts --context-mode recent,auto SESSION
import { defineExtension, describeCall, protectedIds, type Strategy, tailStart, tokensOf } from "pilcrow/extension";

/** Each edit breaks the provider's cache, so edits come seldom and free a lot. */
const HIGH_WATER = 0.9;
const WORTH_FREEING = 0.2;

const recent: Strategy = {
  name: "recent",
  guidance: "Old tool results leave your context. The history tool reads them by their item number.",
  plan(view, budget) {
    if (tokensOf(view) < budget.limit * HIGH_WATER) return undefined;
    const stays = protectedIds(view);
    const old = view.items
      .slice(0, tailStart(view, budget.keep))
      .flatMap((item) => (item.type === "step" ? item.results : []))
      .filter(({ id, shortened }) => !shortened && !stays.has(id));
    const freed = old.reduce((total, { size }) => total + size, 0);
    // If this leaves the context too full, Pilcrow's own fallback makes it fit.
    if (freed < view.size * WORTH_FREEING) return undefined;
    const shorten = old.map(({ id, call }) => ({ id, text: `[item ${id}, now in history: ${describeCall(call)}]` }));
    return { edit: { reason: "threshold", description: `shortened ${old.length} old results`, shorten } };
  },
};

export default defineExtension({ strategies: [recent] });
