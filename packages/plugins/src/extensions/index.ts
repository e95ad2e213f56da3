export { HOOK_TIMEOUTS_MS } from "./hook-guard.ts";
export { hasStrategyFailed } from "./hooks.ts";
export { loadExtensions } from "./load.ts";
