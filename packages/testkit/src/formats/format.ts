import type { FakeAnswer, FakeRequest, FakeUsage } from "../script.ts";
import type { Block } from "../transcript.ts";

/** JSON from the wire, which the format checks as it reads. */
export type WireJson = FakeRequest["body"];

export interface Exchange {
  /** The sequence number of the response, used in generated ids. */
  serial: number;
  body: WireJson;
  blocks: readonly Block[];
  answer: FakeAnswer;
  usage: FakeUsage & { prompt: number; output: number };
}

/** The server side of a wire format. */
export interface WireFormat {
  path: RegExp;
  /** The path suffix of the client's base URL. */
  basePath: string;
  explicitCache?: boolean;
  /** Throws `InvalidRequestError` if the real provider would reject `body`. */
  parseRequest(body: WireJson): { blocks: Block[]; tools: string[] };
  /** Server-sent events. A stream that is cut or stalls has the `content` and lacks the `ending`. */
  formatResponse(exchange: Exchange): { content: string[]; ending: string[] };
  formatOverflowMessage(tokens: number, window: number): string;
  createErrorBody(status: number, message: string): object;
}

export const formatDataLine = (value: object): string => `data: ${JSON.stringify(value)}\n\n`;
export const formatEvent = (type: string, value: object = {}): string =>
  `event: ${type}\n${formatDataLine({ type, ...value })}`;

export const serializeArguments = (args: object | string): string =>
  typeof args === "string" ? args : JSON.stringify(args);

/** Splits `text` into stream deltas: one per word if `chunkDelayMs` is set. */
export function splitIntoDeltas(text: string | undefined, { chunkDelayMs }: FakeAnswer): string[] {
  if (!text) return [];
  return chunkDelayMs === undefined ? [text] : text.split(/(?<=\s)/);
}

export const createToolsBlock = (tools: unknown): Block => ({
  role: "tools",
  kind: "text",
  text: JSON.stringify(tools),
});

export const createOpenAiError = (status: number, message: string): object => ({
  error: { message, type: status < 500 ? "invalid_request_error" : "server_error" },
});
