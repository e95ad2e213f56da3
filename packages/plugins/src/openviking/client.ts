// The few calls that Pilcrow makes to an OpenViking server.
import { createHash } from "node:crypto";
import {
  describeIssues,
  getErrorMessage,
  oneLine,
  PilcrowError,
  stripControlSequences,
  UsageError,
} from "@pilcrow/core";
import { createFetch, type Fetch } from "@pilcrow/providers";
import * as z from "zod";

export const MAX_BATCH = 100;
const TIMEOUT_MS = 30_000;

export interface VikingMessage {
  role: "user" | "assistant";
  content: string;
  created_at: string;
}

const envelope = z.object({ result: z.unknown().optional(), error: z.object({ message: z.string() }).nullish() });
/** `message_count` excludes committed messages. */
const sessionState = z.object({ message_count: z.int(), total_message_count: z.int(), commit_count: z.int() });
const added = z.object({ message_count: z.int() });
const tasks = z.array(z.object({ status: z.string() }));
const archive = z.object({ overview: z.string().nullish() });
const found = z.object({ memories: z.array(z.object({ uri: z.string(), abstract: z.string().nullish() })) });

export class VikingError extends PilcrowError {
  /** Undefined if there was no response. */
  readonly status?: number;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

export class OpenVikingClient {
  /** A hash that identifies the server and the account without revealing either. */
  readonly identity: string;
  readonly #base: string;
  readonly #key?: string;
  readonly #signal: AbortSignal;
  readonly #fetch: Fetch;

  constructor(address: string, key: string | undefined, signal: AbortSignal, fetch: Fetch = createFetch(process.env)) {
    const url = URL.parse(address.trim());
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
      throw new UsageError("OPENVIKING_URL must be like http://localhost:1933, with any key in OPENVIKING_API_KEY.");
    }
    this.#base = `${url.origin}${url.pathname.replace(/\/+$/, "").replace(/\/api\/v1$/, "")}/api/v1`;
    this.#key = key?.trim() || undefined;
    if (/[^ -~]/.test(this.#key ?? "")) throw new UsageError("OPENVIKING_API_KEY holds a character that no key has.");
    this.#signal = signal;
    this.#fetch = fetch;
    this.identity = createHash("sha256").update(`${this.#base} ${this.#key}`).digest("hex").slice(0, 16);
  }

  getSessionState(id: string): Promise<z.infer<typeof sessionState> | undefined> {
    return ignoreNotFound(this.call("GET", `/sessions/${id}`, sessionState));
  }

  async createSession(id: string): Promise<void> {
    const body = { session_id: id, memory_policy: { working_memory: { enabled: true } }, auto_commit_policy: null };
    await this.call("POST", "/sessions", z.unknown(), body);
  }

  async deleteSession(id: string): Promise<void> {
    await ignoreNotFound(this.call("DELETE", `/sessions/${id}`, z.unknown()));
  }

  /** Returns the number of uncommitted messages. */
  async addMessages(id: string, messages: readonly VikingMessage[]): Promise<number> {
    return (await this.call("POST", `/sessions/${id}/messages/batch`, added, { messages })).message_count;
  }

  async commitSession(id: string): Promise<void> {
    await this.call("POST", `/sessions/${id}/commit`, z.unknown(), {});
  }

  /** Returns true while the server is processing a commit. */
  async isProcessing(id: string): Promise<boolean> {
    const all = await this.call("GET", `/tasks?resource_id=${id}`, tasks);
    return all.some(({ status }) => status === "pending" || status === "running");
  }

  /** The archive is missing until its commit has been processed, and permanently if that failed. */
  async readWorkingMemory(id: string): Promise<string | undefined> {
    const first = await ignoreNotFound(this.call("GET", `/sessions/${id}/archives/archive_001`, archive));
    return first?.overview?.trim() || undefined;
  }

  async findMemories(query: string, limit: number, timeoutMs: number): Promise<z.infer<typeof found>["memories"]> {
    // Levels 0 and 1 are descriptions of directories.
    const body = { query, limit, context_type: "memory", level: 2 };
    return (await this.call("POST", "/search/find", found, body, timeoutMs)).memories;
  }

  async call<Result>(
    method: string,
    path: string,
    schema: z.ZodType<Result>,
    body?: object,
    timeoutMs: number = TIMEOUT_MS,
  ): Promise<Result> {
    let response: Response;
    let text: string;
    try {
      response = await this.#fetch(this.#base + path, {
        method,
        headers: { "content-type": "application/json", ...(this.#key && { "x-api-key": this.#key }) },
        body: body && JSON.stringify(body),
        // Following a redirect would send the key and the session to an address that the user did not configure.
        redirect: "error",
        signal: AbortSignal.any([this.#signal, AbortSignal.timeout(timeoutMs)]),
      });
      text = await response.text();
    } catch (error) {
      throw new VikingError(getErrorMessage((error as Error).cause ?? error));
    }
    const { result, error } = envelope.safeParse(parseJsonOrUndefined(text)).data ?? {};
    const { ok, status } = response;
    if (!ok || error)
      throw new VikingError(`HTTP ${status}: ${oneLine(stripControlSequences(error?.message ?? text), 200)}`, status);
    const parsed = schema.safeParse(result);
    if (!parsed.success)
      throw new VikingError(`not an answer of OpenViking's (${describeIssues(parsed.error)})`, status);
    return parsed.data;
  }
}

function parseJsonOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function ignoreNotFound<Result>(call: Promise<Result>): Promise<Result | undefined> {
  return call.catch((error) =>
    error instanceof VikingError && error.status === 404 ? undefined : Promise.reject(error),
  );
}
