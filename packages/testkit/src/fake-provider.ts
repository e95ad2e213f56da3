// A loopback provider that returns scripted replies and rejects the requests that a real provider would reject.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createAnthropicFormat } from "./formats/anthropic.ts";
import { createCompletionsFormat } from "./formats/completions.ts";
import { serializeArguments, type WireFormat } from "./formats/format.ts";
import { createGeminiFormat } from "./formats/gemini.ts";
import { createResponsesFormat } from "./formats/responses.ts";
import { createPrefixCache } from "./prefix-cache.ts";
import type { FakeAnswer, FakeApi, FakeError, FakeRequest, Responder } from "./script.ts";
import { type Block, checkWellFormed, countBlockTokens, countTokens, InvalidRequestError } from "./transcript.ts";

export interface FakeProviderOptions {
  /** `openai-completions` unless given. */
  api?: FakeApi;
  /** In tokens of 3.5 bytes. 200,000 unless given. */
  window?: number;
  /** Handles requests whose purpose is `turn`. */
  turn: Responder;
  /** Handles all other requests, such as summaries. Default: returns a short summary. */
  side?: Responder;
  /** False leaves `requests` empty, for very long runs. */
  record?: boolean;
}

export interface FakeProvider extends AsyncDisposable {
  api: FakeApi;
  /** The `baseUrl` for models.json. */
  url: string;
  /** The requests that passed validation. */
  requests: FakeRequest[];
  /** Requests that were too long or invalid. Scripted errors are not included. */
  rejections: { kind: "overflow" | "invalid"; message: string }[];
  /** How many connections clients have opened. */
  connections: number;
  close(): Promise<void>;
}

const FORMATS: Record<FakeApi, () => WireFormat> = {
  "openai-completions": createCompletionsFormat,
  "openai-responses": createResponsesFormat,
  "anthropic-messages": createAnthropicFormat,
  "google-generative-ai": createGeminiFormat,
};

const SUMMARY = `## Goal\nFinish the task.\n\n## Progress\n${"The steps so far went as planned. ".repeat(20)}`;

export const respondWithSummary: Responder = () => ({ text: SUMMARY });

export async function startFakeProvider(options: FakeProviderOptions): Promise<FakeProvider> {
  const { api = "openai-completions", window = 200_000, turn, side = respondWithSummary, record = true } = options;
  const format = FORMATS[api]();
  const computeCacheUsage = createPrefixCache(format.explicitCache ?? false);
  let serial = 0;

  function sendError(response: ServerResponse, { status, message, headers }: FakeError): void {
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(JSON.stringify(format.createErrorBody(status, message)));
  }

  function rejectRequest(response: ServerResponse, kind: "overflow" | "invalid", message: string): void {
    provider.rejections.push({ kind, message });
    sendError(response, { status: 400, message });
  }

  async function handleRequest(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = incoming.url?.split("?")[0] ?? "";
    if (path === "/v1/models") return void response.end(JSON.stringify({ data: [{ id: "m", max_model_len: window }] }));
    if (!format.path.test(path)) return sendError(response, { status: 404, message: `no route for ${path}` });
    const bytes = await buffer(incoming);
    const arrivedAt = performance.now();
    const body = JSON.parse(String(bytes));
    const { blocks, tools } = format.parseRequest(body);
    checkWellFormed(blocks);
    const tokens = blocks.reduce((total, block) => total + countBlockTokens(block), 0);
    if (tokens > window) return rejectRequest(response, "overflow", format.formatOverflowMessage(tokens, window));

    const { headers } = incoming;
    const purpose = String(headers["x-request-purpose"] ?? "turn");
    const fresh = joinBlockText(blocks.slice(blocks.findLastIndex(isModelOutput) + 1));
    const request = {
      purpose,
      text: joinBlockText(blocks),
      fresh,
      arrivedAt,
      tokens,
      usage: computeCacheUsage(blocks),
      tools,
      body,
      headers,
    };
    if (record) provider.requests.push(request);
    const answer = await (purpose === "turn" ? turn : side)(request);
    if ("status" in answer) return sendError(response, answer);
    const usage = { ...request.usage, prompt: tokens, output: countOutputTokens(answer) };
    await streamReply(response, answer, format.formatResponse({ serial: ++serial, body, blocks, answer, usage }));
  }

  const server = createServer((incoming, response) =>
    handleRequest(incoming, response).catch((error) => {
      // A request that the client aborted is not a rejection.
      if (incoming.errored) return;
      rejectRequest(
        response,
        "invalid",
        error instanceof InvalidRequestError ? error.message : `the fake provider failed: ${error.stack}`,
      );
    }),
  );
  server.on("connection", () => provider.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = async (): Promise<void> => {
    server.close();
    server.closeAllConnections();
  };
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${format.basePath}`;
  const provider: FakeProvider = {
    api,
    url,
    requests: [],
    rejections: [],
    connections: 0,
    close,
    [Symbol.asyncDispose]: close,
  };
  return provider;
}

/** The client inserts an assistant message between tool results and a user message, for strict chat templates. */
const isModelOutput = ({ role, text }: Block): boolean => role === "assistant" && text !== "(tool results received)";

const joinBlockText = (blocks: Block[]): string =>
  blocks.flatMap(({ role, text }) => (role === "tools" ? [] : text)).join("\n");

const countOutputTokens = ({ thinking = "", text = "", calls = [] }: FakeAnswer): number =>
  countTokens(thinking + text + calls.map(([name, args]) => name + serializeArguments(args)).join(""));

async function streamReply(
  response: ServerResponse,
  answer: FakeAnswer,
  events: ReturnType<WireFormat["formatResponse"]>,
): Promise<void> {
  const { cut, stall, chunkDelayMs } = answer;
  response.writeHead(200, { "content-type": "text/event-stream" });
  let unsentContent = events.content.join("");
  if (chunkDelayMs !== undefined) {
    unsentContent = "";
    for (const event of events.content) {
      if (response.destroyed) return;
      response.write(event);
      await sleep(chunkDelayMs);
    }
  }
  if (stall) response.write(unsentContent);
  else if (cut === "reset") response.write(unsentContent, () => response.destroy());
  else response.end(cut ? unsentContent : unsentContent + events.ending.join(""));
}
