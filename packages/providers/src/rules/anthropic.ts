// Places Anthropic's cache breakpoints.

interface Block {
  type?: string;
  cache_control?: unknown;
}
export interface AnthropicPayload {
  system?: Block[];
  tools?: Block[];
  messages: { role: string; content: string | Block[] }[];
}

const MAX_BREAKPOINTS = 4;
/** How many blocks before a breakpoint are searched for an earlier request's entry. */
const LOOKBACK_BLOCKS = 20;

/** Adds breakpoints at `breakpointTurns`. pi-ai has already set them on the last tool, system prompt and last message. */
export function placeBreakpoints({ system, tools, messages }: AnthropicPayload, breakpointTurns: number[]): void {
  const turns = messages
    .filter(({ role }) => role !== "system")
    .map(({ content }) => (Array.isArray(content) ? content : []));
  const cacheControl = turns.at(-1)?.at(-1)?.cache_control;
  if (!cacheControl) return;
  // Tools come before the system prompt, so its breakpoint covers them.
  // `delete` would take the whole payload off the fast path of `JSON.stringify`.
  if (system) for (const tool of tools ?? []) tool.cache_control = undefined;

  const requestedTurns = [...breakpointTurns];
  const lastReplyIndex = messages
    .filter(({ role }) => role !== "system")
    .findLastIndex(({ role }) => role === "assistant");
  // After a large batch of calls, the previous request's last breakpoint is outside the lookback range.
  if (lastReplyIndex > 0 && turns.slice(lastReplyIndex).flat().length >= LOOKBACK_BLOCKS - 1)
    requestedTurns.push(lastReplyIndex - 1);
  const innerTurns = [...new Set(requestedTurns)].filter((turn) => turn < turns.length - 1);
  for (const turn of innerTurns.slice(-(MAX_BREAKPOINTS - 2))) {
    const block = turns[turn]?.findLast(({ type }) => !type?.endsWith("thinking"));
    if (block) block.cache_control = cacheControl;
  }
}
