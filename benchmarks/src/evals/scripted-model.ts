// A stateless model: each reply is a function of the request alone, so it cannot use content that a mode has evicted.
import { setTimeout as sleep } from "node:timers/promises";
import type { FakeAnswer, FakeProviderOptions, FakeRequest } from "@pilcrow/testkit";
import type { Evaluation, VisibleContext } from "./evaluation.ts";

export type Call = [name: string, args: object];

interface WireMessage {
  role: string;
  content: string | { text?: string }[] | null;
}

const REQUEST = /^Request \d+: (.*)$/gm;
const RULE = /every [a-z ]+ must start with "[\w-]+"/g;

/** `summaryMs` is how long a summary or working memory takes, which shows whether a mode waits for it. */
export function createScriptedModel(
  { generateReply }: Evaluation,
  summaryMs: number,
): Pick<FakeProviderOptions, "turn" | "side"> {
  function respondToTurn(request: FakeRequest): FakeAnswer {
    const context = parseContext(request);
    return context.request ? generateReply(context) : { text: "I do not know what I was asked." };
  }
  return {
    turn: respondToTurn,
    side: (request) =>
      request.purpose === "subagent"
        ? respondToTurn(request)
        : sleep(summaryMs, { text: buildNotes(request.text) }, { ref: false }),
  };
}

function parseContext({ body, text, tools }: FakeRequest): VisibleContext {
  const messages = (body.messages as WireMessage[]).map(({ role, content }) => ({
    role,
    text: Array.isArray(content) ? content.map((part) => part.text).join("\n") : (content ?? ""),
  }));
  const requestIndex = messages.findLastIndex((message) => message.role === "user" && message.text.match(REQUEST));
  const request = [...(messages[requestIndex]?.text ?? "").matchAll(REQUEST)].at(-1)?.[1] ?? "";
  const listOutputs = (candidates: typeof messages): string[] =>
    candidates.flatMap((message) => (message.role === "tool" ? message.text : []));
  return {
    text,
    request,
    outputs: listOutputs(messages.slice(requestIndex)),
    allOutputs: listOutputs(messages),
    tools,
  };
}

/** Returns a summary with the user's rules in `text` and no values from tool output. */
const buildNotes = (text: string): string =>
  ["Carry on with the pending request. The files show what is done.", ...new Set(text.match(RULE))].join("\n");

/** Returns calls that read `paths`, or a `new_context` call if the context contains a reminder. */
export function createExplorationReply({ text, tools }: VisibleContext, name: string, ...paths: string[]): FakeAnswer {
  if (tools.includes("new_context") && text.includes("[context-reminder]")) {
    return { calls: [["new_context", { reason: "space is short", notes: buildNotes(text) }]] };
  }
  const start: Call[] = tools.includes("delimiter") ? [["delimiter", { action: "start", name, type: "expl" }]] : [];
  return { calls: [...start, ...paths.map((path): Call => ["read", { path }])] };
}

/** Returns `calls`, in `graph` mode as an action chunk that depends on exploration `name`, described by `findings`. */
export function createActionReply(
  { tools }: VisibleContext,
  name: string,
  findings: string,
  calls: Call[],
): FakeAnswer {
  if (!tools.includes("delimiter")) return { calls };
  return {
    calls: [
      ["delimiter", { action: "end", description: findings }],
      ["delimiter", { action: "start", name: `${name}-change`, type: "act", dependencies: [name] }],
      ...calls,
      ["delimiter", { action: "end" }],
    ],
  };
}
