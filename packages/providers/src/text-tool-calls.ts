// Detects a tool call that the model wrote into its reply text because the server did not parse it.
import { maskCode } from "./think-tags.ts";

/** Each pattern matches the opening token of a format together with the start of its payload. */
const CALL_SYNTAX = new RegExp(
  [
    /<(?:[\w-]+:)?(?:tool_calls?|function_calls?|tool_use|tools?|toolcall)>\s*(?:[{[<]|[\w.-]+\s*[<({])/, // Hermes, Qwen, GLM
    /<function[= ][^>\n]+>\s*[<{]|<(?:\w+:)?(?:invoke|tool_call|tool) name=/, // Qwen Coder, Llama, Claude, MiniMax
    /\[TOOL_(?:CALLS|REQUEST)\]\s*(?:[{[]|[\w.-]+\s*[{[])/, // Mistral, LM Studio
    /<[|｜]tool[▁_]calls?(?:_section)?[▁_](?:begin|start)[|｜]>\s*(?:[<[{]|[\w.:-]+\s*<)|<[|｜]DSML[|｜]\w+/, // DeepSeek, Kimi
    /<\|(?:python_tag|tool_call)\|?>\s*(?:[{[]|[\w.:]+[({])/, // Llama, Gemma, Granite
    /(?:<\|\w+\|>\w* ?)+to=functions\./, // Harmony
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
const EXAMPLE_PHRASE =
  /\b(?:examples?|e\.g|for instance|looks? like|like this|such as|format|syntax|shape|would|could)\b/i;
const INTENT_PHRASE = /\b(?:I['’]ll|I will|I['’]m going to|I am going to|I need to|let me|let['’]s)\b/i;
const FENCED_BLOCK = /```[\w-]*\s*([\s\S]*?)(?:```|$)/g;
const NAME_KEYS = ["name", "tool", "tool_name", "function", "action"];
const ARGUMENT_KEYS = ["arguments", "parameters", "args", "input", "params", "tool_input", "action_input"];

/** Returns whether `text` attempts a tool call. A call that is quoted or introduced as an example does not count. */
export function containsTextToolCall(text: string, toolNames: readonly string[]): boolean {
  if (toolNames.length === 0) return false;
  const prose = maskCode(text);
  const isExampleAt = (index: number): boolean => {
    const introduction = prose.slice(0, index).trimEnd().split("\n").at(-1) ?? "";
    return EXAMPLE_PHRASE.test(introduction) && !INTENT_PHRASE.test(introduction);
  };
  const isCall = (block: string): boolean => startsWithCall(block.trim(), toolNames);

  const endsInMarkup = /[>}\]]\s*$/.test(prose);
  const syntaxIndex = prose.search(CALL_SYNTAX);
  if (syntaxIndex >= 0 && !isExampleAt(syntaxIndex)) {
    if (endsInMarkup || /(?:^|\n)\s*$/.test(prose.slice(0, syntaxIndex))) return true;
  }
  for (const { 0: fence, 1: block = "", index } of text.matchAll(FENCED_BLOCK)) {
    const isLast = !text.slice(index + fence.length).trim();
    if (isCall(block) && !isExampleAt(index) && (isLast || INTENT_PHRASE.test(prose))) return true;
  }
  for (const { 0: indentation, index } of prose.matchAll(/(?:^|[:.] )(?=[{[<])/gm)) {
    if (isCall(text.slice(index + indentation.length)) && endsInMarkup) return !isExampleAt(index);
  }
  return false;
}

function startsWithCall(block: string, toolNames: readonly string[]): boolean {
  if (block.search(CALL_SYNTAX) === 0) return true;
  const elementName = /^<([\w-]+)>\s*<\w+>/.exec(block)?.[1] ?? /^\[([\w-]+)\(\w+=/.exec(block)?.[1];
  if (elementName) return toolNames.includes(elementName);
  // Several calls may be sent as one JSON object per line, and a call may be inside an element of any name.
  const elementContent = /^<([\w-]+)>(.*?)<\/\1>/s.exec(block)?.[2] ?? "";
  return [block, block.split("\n", 1)[0] ?? "", elementContent].some((json) => isJsonCall(parseJson(json), toolNames));
}

function isJsonCall(value: unknown, toolNames: readonly string[]): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (Array.isArray(value)) return isJsonCall(value[0], toolNames);
  const fields = value as Record<string, unknown>;
  const namesTool = NAME_KEYS.some((key) => typeof fields[key] === "string" && toolNames.includes(fields[key]));
  // A tool definition also has `name` and `parameters`, but a call has no `description`.
  if (namesTool) return ARGUMENT_KEYS.some((key) => key in fields) && !("description" in fields);
  return ["function", "tool_calls", "tool_call", "function_call"].some((key) => isJsonCall(fields[key], toolNames));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
