/**
 * Settles like `value`, or resolves to undefined `graceMs` after `signal` aborts. The grace period lets work that observes
 * the signal return its partial result.
 */
export function raceAbort<Value>(
  value: Value | Promise<Value>,
  signal: AbortSignal,
  graceMs = 0,
): Promise<Value | undefined> {
  const { promise: aborted, resolve } = Promise.withResolvers<undefined>();
  let timer: NodeJS.Timeout | undefined;
  const handleAbort = (): void => {
    if (graceMs > 0) timer = setTimeout(resolve, graceMs, undefined);
    else resolve(undefined);
  };
  if (signal.aborted) handleAbort();
  else signal.addEventListener("abort", handleAbort);
  return Promise.race([value, aborted]).finally(() => {
    signal.removeEventListener("abort", handleAbort);
    clearTimeout(timer);
  });
}
