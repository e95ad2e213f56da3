import * as z from "zod";

const durationSchema = z.number().nonnegative().optional();
const countSchema = z.int().nonnegative().optional();

/** The `retry` block of settings.json. */
export const retrySchema = z.object({
  enabled: z.boolean().optional(),
  maxRetries: countSchema,
  baseDelayMs: durationSchema,
  maxAgentDelayMs: durationSchema,
  provider: z
    .object({ timeoutMs: durationSchema, maxRetries: countSchema, maxRetryDelayMs: durationSchema })
    .optional(),
});
export type RetrySettings = z.infer<typeof retrySchema>;

/** The maximum delay of `setTimeout`. */
export const MAX_TIMER_MS: number = 2 ** 31 - 1;

/** With the default delays, these retries span at least 181 s. */
const DEFAULT_MAX_RETRIES = 8;
/** For a server that refuses the connection or times out. */
const DEFAULT_MAX_UNREACHABLE_RETRIES = 3;

/** Returns the delay in milliseconds before retry number `attempt`, or undefined if the request must not be retried. */
export function getRetryDelay(
  settings: RetrySettings,
  attempt: number,
  retryAfterMs = 0,
  isUnreachable = false,
): number | undefined {
  const maxRetries = settings.maxRetries ?? (isUnreachable ? DEFAULT_MAX_UNREACHABLE_RETRIES : DEFAULT_MAX_RETRIES);
  const { enabled = true, baseDelayMs = 2000, maxAgentDelayMs = 60_000, provider = {} } = settings;
  const maxRetryAfterMs = provider.maxRetryDelayMs ?? 300_000;
  if (attempt > (enabled ? maxRetries : 0) + (provider.maxRetries ?? 0)) return undefined;
  if (retryAfterMs > (maxRetryAfterMs || MAX_TIMER_MS)) return undefined;
  // Jitter prevents parallel clients from retrying at the same time.
  const backoff = Math.min(baseDelayMs * 2 ** (attempt - 1), maxAgentDelayMs, MAX_TIMER_MS) * (1 - Math.random() / 4);
  return Math.ceil(Math.max(backoff, retryAfterMs));
}
