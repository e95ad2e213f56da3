// Assigns streamed chat-completions tool call deltas to calls. Servers repeat or omit both `index` and `id`.

interface ToolCallDelta {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown };
}

interface StreamedCall {
  /** The values that the server sent. */
  index?: number | null;
  id?: string | null;
  name?: string | null;
  argumentText: string;
}

/** Returns a function that rewrites each chunk of one stream in place, so that every call has a unique index and id. */
export function createToolCallIndexer(): (chunk: unknown) => void {
  const calls: StreamedCall[] = [];

  function rewriteDelta(delta: ToolCallDelta): void {
    const rawArguments = delta.function?.arguments ?? "";
    const fragment = typeof rawArguments === "string" ? rawArguments : JSON.stringify(rawArguments);
    let call = findCandidateCall(calls, delta);
    if (!call || startsNewCall(call, delta, fragment)) {
      // A header that repeats the previous name and id is recognised as a new call only when its arguments start.
      call = { index: delta.index, name: delta.function?.name || call?.name, argumentText: "" };
      calls.push(call);
    }
    const isNewId = !call.id && !calls.some(({ id }) => id === delta.id);
    call.id ||= delta.id;
    call.name ||= delta.function?.name;
    call.argumentText += fragment;
    delta.index = calls.indexOf(call);
    // The loop generates an id for a call that has none.
    if (!isNewId) delta.id = undefined;
    if (delta.function) delta.function = { name: call.name, arguments: fragment };
  }

  return (chunk) => {
    const deltas = (chunk as { choices?: { delta?: { tool_calls?: ToolCallDelta[] } }[] } | null)?.choices?.[0]?.delta
      ?.tool_calls;
    for (const delta of deltas ?? []) rewriteDelta(delta);
  };
}

/** Returns the call that `delta` may continue. */
function findCandidateCall(calls: readonly StreamedCall[], delta: ToolCallDelta): StreamedCall | undefined {
  const hasSameId = (call: StreamedCall): boolean => !!delta.id && call.id === delta.id;
  const callsAtIndex = typeof delta.index === "number" ? calls.filter(({ index }) => index === delta.index) : calls;
  const candidate = callsAtIndex.findLast(hasSameId) ?? callsAtIndex.at(-1);
  return candidate ?? (delta.function?.name ? undefined : calls.findLast(hasSameId));
}

function startsNewCall(call: StreamedCall, delta: ToolCallDelta, fragment: string): boolean {
  const name = delta.function?.name;
  if (name && call.name && name !== call.name) return true;
  const opensObject = fragment.trimStart().startsWith("{");
  // Some servers generate a new id for every fragment, so a fragment from inside an object continues the call.
  if (name && delta.id && call.id && delta.id !== call.id && (opensObject || !fragment)) return true;
  return opensObject && isCompleteJsonObject(call.argumentText);
}

function isCompleteJsonObject(text: string): boolean {
  if (!text.trimEnd().endsWith("}")) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
