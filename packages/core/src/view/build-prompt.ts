import { memoizeWeak } from "../memoize.ts";
import type { Message, Prompt, UserContent } from "../model.ts";
import type { Item, View } from "./view.ts";

/** Providers require the first message to be in the user role. */
const OPENING_MESSAGE: Message = {
  role: "user",
  content: [{ type: "text", text: "[Earlier items left the context.]" }],
};

const mergeCache = new WeakMap<Message, { first: Message; merged: Message }>();

/** Returns the request for `view`. It is independent of the strategy. */
export function buildPrompt(view: View): Prompt {
  const messages: Message[] = [];
  const cacheBreakpoints: number[] = [];
  if (view.items[0]?.type === "step") messages.push(OPENING_MESSAGE);
  for (const item of view.items) {
    for (const message of getItemMessages(item)) {
      // Several chat templates require alternating roles.
      const last = messages.at(-1);
      if (last?.role === message.role && message.role !== "tool")
        messages[messages.length - 1] = mergeMessages(last, message);
      else messages.push(message);
    }
    if (view.stablePrefixEndIds.includes(item.id)) cacheBreakpoints.push(messages.length - 1);
  }
  return {
    system: view.setup?.system ?? "",
    tools: view.setup?.tools ?? [],
    messages,
    cacheBreakpoints: cacheBreakpoints,
  };
}

const getItemMessages = memoizeWeak(buildMessages);

function buildMessages(item: Item): Message[] {
  if (item.type !== "step") {
    const images = (item.images ?? []).map((image): UserContent => ({ type: "image", ...image }));
    return [{ role: "user", content: [{ type: "text", text: item.text }, ...images] }];
  }
  const results = item.results.map(
    ({ call, text, images, isError }): Message => ({
      role: "tool",
      callId: call.id,
      tool: call.name,
      text,
      images,
      isError,
    }),
  );
  return [{ role: "assistant", parts: item.parts, origin: item.origin }, ...results];
}

function mergeMessages(first: Message, second: Message): Message {
  const cached = mergeCache.get(second);
  if (cached?.first === first) return cached.merged;
  let merged = second;
  if (first.role === "user" && second.role === "user")
    merged = { ...second, content: [...first.content, ...second.content] };
  if (first.role === "assistant" && second.role === "assistant")
    merged = { ...second, parts: [...first.parts, ...second.parts] };
  mergeCache.set(second, { first, merged });
  return merged;
}
