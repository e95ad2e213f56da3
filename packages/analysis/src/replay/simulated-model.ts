// A model that answers from a script, and bills each request as a provider with a prefix cache would.
import { isDeepStrictEqual } from "node:util";
import {
  BYTES_PER_TOKEN,
  estimateMessage,
  estimateParts,
  estimateText,
  getEffectivePrices,
  getMessageText,
  getToolCalls,
  type Message,
  type Model,
  type ModelInfo,
  type ModelRequest,
  memoizeWeak,
  type Part,
  type Prompt,
  sum,
} from "@pilcrow/core";

const SUMMARY_TOKENS = 1500;

/** Text of about that many tokens, for where only the size matters. */
export const createFillerText = (tokens: number): string =>
  "".padEnd(tokens * BYTES_PER_TOKEN, "Scripted text stands in here. ");

export function createSimulatedModel(
  info: ModelInfo,
  script: (request: ModelRequest) => Part[],
  now: () => number,
): Model {
  const prices = getEffectivePrices(info.prices);
  const origin = { provider: "scripted", model: info.ref, api: "scripted" };
  let cached: { prompt: Prompt; at: number } | undefined;
  let opening = { system: "", tools: [] as Prompt["tools"], tokens: 0 };

  function cachedTokens(request: Prompt): number {
    if (!cached || now() - cached.at > (info.cacheTtlMs ?? Infinity)) return 0;
    const { system, tools, messages } = cached.prompt;
    if (system !== request.system || tools !== request.tools) return 0;
    const firstNew = request.messages.findIndex(
      (each, i) => each !== messages[i] && !isDeepStrictEqual(each, messages[i]),
    );
    return opening.tokens + sum(request.messages.slice(0, firstNew < 0 ? undefined : firstNew).map(sizeOf));
  }

  return {
    info,
    async complete(request) {
      const { system, tools, purpose } = request;
      if (system !== opening.system || tools !== opening.tools) {
        opening = { system, tools, tokens: estimateText(system) + estimateText(JSON.stringify(tools)) };
      }
      const isTurn = purpose === "turn";
      const parts: Part[] = isTurn
        ? script(request)
        : [{ type: "text", text: createFillerText(Math.min(SUMMARY_TOKENS, request.maxTokens / 2)) }];
      const cacheRead = cachedTokens(request);
      const fresh = opening.tokens + sum(request.messages.map(sizeOf)) - cacheRead;
      // Nothing is built on a summary's request, so it is not written to the cache.
      const [cacheWrite, input] = isTurn ? [fresh, 0] : [0, fresh];
      const output = estimateParts(parts);
      const cost =
        (input * prices.input +
          cacheRead * prices.cacheRead +
          cacheWrite * prices.cacheWrite +
          output * prices.output) /
        1e6;
      if (isTurn) cached = { prompt: request, at: now() };
      const usage = { input, output, cacheRead, cacheWrite, reasoning: 0, cost };
      return { parts, origin, usage, stop: getToolCalls(parts).length ? "toolUse" : "stop" };
    },
  };
}

const sizeOf = memoizeWeak(measure);

function measure(message: Message): number {
  if (message.role === "assistant") return estimateParts(message.parts);
  const images = message.role === "tool" ? message.images : message.content.filter((part) => part.type === "image");
  return estimateMessage(getMessageText(message), images);
}

/** What came after the model's last reply. */
export function getTextSinceLastReply({ messages }: Prompt): string {
  return messages
    .slice(messages.findLastIndex(({ role }) => role === "assistant") + 1)
    .map(getMessageText)
    .join("\n");
}
