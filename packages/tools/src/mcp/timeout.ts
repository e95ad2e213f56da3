import { raceAbort } from "@pilcrow/core";

/**
 * Settles like `promise`, or resolves to undefined after `timeoutMs`. Unlike the timer of `AbortSignal.timeout`, that of
 * the grace period keeps the event loop alive, so the process cannot exit while the result is awaited.
 */
export function raceTimeout<Value>(promise: Promise<Value>, timeoutMs: number): Promise<Value | undefined> {
  return raceAbort(promise, AbortSignal.abort(), timeoutMs);
}
