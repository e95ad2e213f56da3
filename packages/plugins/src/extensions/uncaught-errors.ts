// Reports an extension's uncaught exceptions and unhandled rejections as warnings, instead of ending the process.
import { formatHookFailure, type HookGuard } from "./hook-guard.ts";

const guards = new Set<HookGuard>();

function handleUncaughtError(error: unknown): void {
  const guard = [...guards].find(({ file }) => String(Object(error).stack).includes(file));
  if (guard) guard.warn(formatHookFailure(guard, "background work", error));
  else if (process.listenerCount("uncaughtException") === 1) {
    // The error is not an extension's and has no other listener, so the default behaviour applies.
    process.off("uncaughtException", handleUncaughtError);
    process.nextTick(() => {
      throw error;
    });
  }
}

/** Returns a function that removes the handler. */
export function catchUncaughtErrors(guard: HookGuard): () => void {
  if (guards.size === 0) process.on("uncaughtException", handleUncaughtError);
  guards.add(guard);
  return () => {
    guards.delete(guard);
    if (guards.size === 0) process.off("uncaughtException", handleUncaughtError);
  };
}
