// The scripted replies of the fake provider, independent of the wire format.
import type { IncomingHttpHeaders } from "node:http";

export type FakeApi = "openai-completions" | "openai-responses" | "anthropic-messages" | "google-generative-ai";

/** `input` excludes cache reads and writes. */
export interface FakeUsage {
  input: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface FakeRequest {
  /** The header `x-request-purpose`, or `turn`. */
  purpose: string;
  /** The text of the prompt, excluding tool definitions. Strings in arguments are unescaped. */
  text: string;
  /** The part of `text` after the assistant's last message. */
  fresh: string;
  /** `performance.now()` when its last byte was received. */
  arrivedAt: number;
  tokens: number;
  usage: FakeUsage;
  /** The tools' names. */
  tools: string[];
  // biome-ignore lint/suspicious/noExplicitAny: tests look into whichever wire format they chose
  body: any;
  headers: IncomingHttpHeaders;
}

export interface FakeAnswer {
  text?: string;
  thinking?: string;
  /** Arguments given as a string are sent as they are, valid JSON or not. Gemini takes only objects. */
  calls?: [name: string, args: object | string][];
  /** Only the `openai-completions` format has `content_filter`. */
  finish?: "stop" | "length" | "content_filter";
  /** The stream ends with no finish reason. With `reset`, the connection is dropped. */
  cut?: boolean | "reset";
  /** The stream stays open without sending the finish reason. */
  stall?: boolean;
  /** Sends text word by word, with this pause after each event. */
  chunkDelayMs?: number;
}

export interface FakeError {
  status: number;
  message: string;
  headers?: Record<string, string>;
}

export type FakeReply = FakeAnswer | FakeError;
export type Responder = (request: FakeRequest) => FakeReply | Promise<FakeReply>;

/** Returns a responder that returns `replies` in order, and then "All done." */
export function scriptReplies(replies: readonly (FakeReply | Responder)[]): Responder {
  let next = 0;
  return (request) => {
    const reply = replies[next++] ?? { text: "All done." };
    return typeof reply === "function" ? reply(request) : reply;
  };
}
