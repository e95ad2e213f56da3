import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Message, ModelEvent, ModelRequest, Reply } from "@pilcrow/core";
import { type FakeApi, scriptReplies, startFakeProvider } from "@pilcrow/testkit";
import { onTestFinished } from "vitest";
import { openModels } from "../src/models.ts";

export const APIS: FakeApi[] = ["openai-completions", "openai-responses", "anthropic-messages", "google-generative-ai"];

export function openTestModels(files: Record<string, unknown> = {}, env: Record<string, string> = {}) {
  const home = mkdtempSync(join(tmpdir(), "pilcrow-models-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(home, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  const warnings: string[] = [];
  return { home, warnings, models: openModels({ home, env, warn: (message) => warnings.push(message) }) };
}

export async function startServer(api: FakeApi, replies: Parameters<typeof scriptReplies>[0] = [], window?: number) {
  const server = await startFakeProvider({ api, window, turn: scriptReplies(replies) });
  onTestFinished(server.close);
  return server;
}

export const createUserMessage = (text: string): Message => ({ role: "user", content: [{ type: "text", text }] });

export const createRequest = (
  messages: Message[] = [createUserMessage("Hello.")],
  overrides: Partial<ModelRequest> = {},
): ModelRequest => ({
  system: "Be brief.",
  tools: [
    { name: "read", description: "Reads.", parameters: { type: "object", properties: { path: { type: "string" } } } },
  ],
  messages,
  cacheBreakpoints: [],
  purpose: "turn",
  maxTokens: 8000,
  ...overrides,
});

export const NEVER_ABORTED = new AbortController().signal;

/** A reply and a result for each of its calls. */
export const createStepMessages = ({ parts, origin }: Pick<Reply, "parts" | "origin">): Message[] => [
  { role: "assistant", parts, origin },
  ...parts.flatMap((part): Message[] =>
    part.type === "call" ? [{ role: "tool", callId: part.id, tool: part.name, text: "contents", isError: false }] : [],
  ),
];

/** A model of a custom provider, on a server that gives `replies`. */
export async function connectModel(api: FakeApi, replies: Parameters<typeof scriptReplies>[0] = [], options: any = {}) {
  const { window, entry, provider, env, ...rest } = options;
  const server = await startServer(api, replies, window);
  const cost = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
  const models = [{ id: "m", reasoning: true, input: ["text", "image"], cost, ...entry }];
  const fake = { api, baseUrl: server.url, models, ...provider };
  const opened = openTestModels({ "models.json": { providers: { fake } } }, env);
  const model = await opened.models.resolve(undefined, { retry: { baseDelayMs: 1 }, ...rest });
  const events: ModelEvent[] = [];
  const sendMessages = (messages?: Message[], overrides?: Partial<ModelRequest>) =>
    model.complete(createRequest(messages, overrides), NEVER_ABORTED, (event) => events.push(event));
  return { ...opened, server, model, events, sendMessages };
}
