// A request in neutral form, and the rules that all providers share.
import { hash } from "node:crypto";

export interface Block {
  role: "tools" | "system" | "user" | "assistant";
  kind: "text" | "image" | "thinking" | "call" | "result";
  text: string;
  /** Pairs a call with its result. */
  id?: string;
  breakpoint?: boolean;
}

/** Causes an HTTP 400 response. */
export class InvalidRequestError extends Error {}

export function assertValidRequest(condition: unknown, message: string): asserts condition {
  if (!condition) throw new InvalidRequestError(message);
}

const BYTES_PER_TOKEN = 3.5;
const IMAGE_TOKENS = 1200;
const FRAMING_TOKENS = 4;

export const countTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);

export const countBlockTokens = ({ kind, text }: Block): number =>
  FRAMING_TOKENS + (kind === "image" ? IMAGE_TOKENS : countTokens(text));

export const hashText = (text: string): string => hash("md5", text);

/** Returns the hash of a block chained to `previousHash`, the hash of all earlier blocks. */
export const hashPrefix = (previousHash: string, { role, kind, id, text }: Block): string =>
  hashText(`${previousHash} ${role} ${kind} ${id} ${text}`);

export const createTextBlock = (role: Block["role"], text: string): Block => ({ role, kind: "text", text });
export const createImageBlock = (): Block => ({ role: "user", kind: "image", text: "[image]" });
export const createResultBlock = (id: string, text: string): Block => ({ role: "user", kind: "result", id, text });

export function createCallBlock(id: string, name: string, args: unknown): Block {
  assertValidRequest(name, "a tool call has no name");
  return { role: "assistant", kind: "call", id, text: [name, ...listLeafValues(parseArguments(args))].join("\n") };
}

function parseArguments(args: unknown): unknown {
  try {
    return typeof args === "string" ? JSON.parse(args) : args;
  } catch {
    throw new InvalidRequestError("the arguments of a tool call are not valid JSON");
  }
}

const listLeafValues = (value: unknown): string[] =>
  typeof value === "object" && value !== null ? Object.values(value).flatMap(listLeafValues) : [String(value)];

/** Asserts that each call is directly followed by one result, and that the first and last messages are the user's. */
export function checkWellFormed(blocks: readonly Block[]): void {
  const unresolvedIds = new Set<string | undefined>();
  let followsUserBlock = false;
  for (const { role, kind, id, text } of blocks) {
    assertValidRequest(text.isWellFormed(), "the request holds a lone surrogate");
    if (kind === "result") {
      assertValidRequest(unresolvedIds.delete(id), `tool result ${id} has no call`);
    } else if (kind !== "image" && (role !== "assistant" || followsUserBlock)) {
      assertValidRequest(!unresolvedIds.size, `tool call ${[...unresolvedIds][0]} has no result`);
    }
    if (kind === "call") {
      assertValidRequest(id && !unresolvedIds.has(id), `tool call id "${id}" is empty or used twice`);
      unresolvedIds.add(id);
    }
    followsUserBlock = role !== "assistant";
  }
  assertValidRequest(!unresolvedIds.size, `tool call ${[...unresolvedIds][0]} has no result`);
  assertValidRequest(
    blocks.find(({ role }) => role === "user" || role === "assistant")?.role === "user",
    "the user must speak first",
  );
  assertValidRequest(blocks.at(-1)?.role === "user", "the conversation must end with a user message");
}
