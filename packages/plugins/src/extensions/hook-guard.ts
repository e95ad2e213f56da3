// Isolates an extension's hooks from the session: frozen inputs, validated results and timeouts.
import { createContext, Script } from "node:vm";
import { describeIssues, getErrorMessage, type LogReader, oneLine } from "@pilcrow/core";
import type * as z from "zod";

/** In milliseconds. */
export const HOOK_TIMEOUTS_MS = {
  load: 30_000,
  plan: 2000,
  checkCall: 30_000,
  summarise: 300_000,
  run: 600_000,
  close: 2000,
};
export type HookTimeouts = typeof HOOK_TIMEOUTS_MS;

export interface HookGuard {
  file: string;
  timeouts: HookTimeouts;
  redact(text: string): string;
  warn(message: string): void;
}

export const formatHookFailure = ({ file, redact }: HookGuard, part: string, error: unknown): string =>
  `Extension ${file}: ${part} failed: ${oneLine(redact(getErrorMessage(error)), 500).replace(/\.$/, "")}.`;

const createTimeoutError = (timeoutMs: number) => new Error(`it took longer than ${timeoutMs / 1000} s`);
const call = new Script("work()");
const scriptContext = createContext({});

/** Runs `work` in a `vm` script, whose timeout is the only way to stop synchronous code. */
export function runSyncWithTimeout<Value>(work: () => Value, timeoutMs: number): Value {
  scriptContext.work = work;
  try {
    return call.runInContext(scriptContext, { timeout: timeoutMs });
  } catch (error) {
    throw Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? createTimeoutError(timeoutMs) : error;
  }
}

/** Rejects after `timeoutMs` or when `abortSignal` aborts. The signal passed to `work` aborts at the same time. */
export async function runWithTimeout<Value>(
  work: (signal: AbortSignal) => Value | Promise<Value>,
  timeoutMs: number,
  abortSignal?: AbortSignal,
): Promise<Value> {
  abortSignal?.throwIfAborted();
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(createTimeoutError(timeoutMs)), timeoutMs);
  const signal = abortSignal ? AbortSignal.any([abortSignal, timeout.signal]) : timeout.signal;
  const { promise: abandoned, reject } = Promise.withResolvers<never>();
  // The delay lets work that observes the signal return its partial result.
  const rejectAfterGrace = () => setTimeout(() => reject(signal.reason), 100);
  signal.addEventListener("abort", rejectAfterGrace);
  try {
    return await Promise.race([runSyncWithTimeout(() => work(signal), timeoutMs), abandoned]);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", rejectAfterGrace);
  }
}

/** Returns a copy of `hookResult` that is safe to store: JSON that matches `schema`, well formed and redacted. */
export function validateHookResult<Value>({ redact }: HookGuard, schema: z.ZodType<Value>, hookResult: unknown): Value {
  const sanitizeString = (_: string, value: unknown) =>
    typeof value === "string" ? redact(value).toWellFormed() : value;
  const json = JSON.stringify(hookResult ?? undefined, sanitizeString);
  const { data, error } = schema.safeParse(json && JSON.parse(json));
  if (error) throw new Error(`its answer is malformed (${describeIssues(error)})`);
  return data;
}

const copies = new WeakMap<object, object>();

/** Returns a deeply frozen copy. Copies are cached by identity, because consecutive views share most objects. */
export function cloneDeepFrozen<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null) return value;
  return copies.getOrInsertComputed(value, () =>
    Object.freeze(
      Array.isArray(value)
        ? value.map(cloneDeepFrozen)
        : Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, cloneDeepFrozen(inner)])),
    ),
  ) as Value;
}

/** Returns a wrapper that has only the read methods of `log`. */
export const createReadOnlyLog = (log: LogReader): LogReader => ({
  get: (id) => log.get(id),
  getFullText: (id) => log.getFullText(id),
  entries: (query) => log.entries(query),
  search: (query) => log.search(query),
  snapshot: (through) => log.snapshot(through),
});
