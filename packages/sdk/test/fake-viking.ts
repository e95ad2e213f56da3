// Stands in for an OpenViking server. scripts/test-openviking.ts checks its answers against the real one's.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export const VIKING_KEY = "viking-key-0123456789";
export const WORKING_MEMORY = "# Working Memory\nWritten by the server.";

/**
 * `refuse` answers 503 and does nothing. `lose` does the work and drops the connection. `late` drops the connection and
 * does the work just before the next request. `hang` never answers.
 */
export type Fault = "refuse" | "lose" | "late" | "hang" | undefined;

interface Message {
  role: string;
  content: string;
}

interface Stored {
  live: Message[];
  archives: { messages: Message[]; status: string }[];
}

type Answer = [status: number, result: unknown];
type Body = any;

export async function startFakeViking() {
  const sessions = new Map<string, Stored>();
  let late: (() => unknown) | undefined;

  function handleSessionRequest(route: string, id: string, body: Body): Answer {
    if (route === "POST /messages/batch") {
      if (body.messages.length > 100) return [400, "List should have at most 100 items"];
      const session = sessions.get(id) ?? { live: [], archives: [] };
      sessions.set(id, session);
      return [200, { message_count: session.live.push(...body.messages) }];
    }
    const session = sessions.get(id);
    if (!session) return [404, `Session ${id} not found`];
    const { live, archives } = session;
    if (route === "DELETE ") return [200, sessions.delete(id) && { session_id: id }];
    if (route === "POST /commit") {
      if (!live.length) return [200, { status: "skipped" }];
      archives.push({ messages: live.splice(0), status: "pending" });
      return [200, { status: "accepted" }];
    }
    if (route === "GET ") {
      const total = live.length + archives.flatMap(({ messages }) => messages).length;
      return [200, { message_count: live.length, total_message_count: total, commit_count: archives.length }];
    }
    const isReady = route === "GET /archives/archive_001" && archives[0]?.status === "completed";
    return isReady ? [200, { overview: WORKING_MEMORY }] : [404, "Archive not found"];
  }

  function handleRequest({ method, url = "", headers }: IncomingMessage, body: Body): Answer {
    if (headers["x-api-key"] !== VIKING_KEY) return [401, "Invalid API key"];
    const [, id, rest] = /^\/api\/v1\/sessions\/([^/]+)(.*)$/.exec(url) ?? [];
    if (id) return handleSessionRequest(`${method} ${rest}`, id, body);
    if (url === "/api/v1/sessions") {
      if (sessions.has(body.session_id)) return [409, "Session already exists"];
      sessions.set(body.session_id, { live: [], archives: [] });
      return [200, { session_id: body.session_id }];
    }
    if (url === "/api/v1/search/find") {
      return [
        200,
        { memories: fake.memories.map((abstract, n) => ({ uri: `viking://user/u/memories/${n}.md`, abstract })) },
      ];
    }
    const [, resource] = /^\/api\/v1\/tasks\?resource_id=(.+)$/.exec(url) ?? [];
    if (!resource) return [404, "Not Found"];
    // A commit is processed once it has been seen to be pending.
    const archives = sessions.get(resource)?.archives ?? [];
    const tasks = archives.map(({ status }) => ({ status }));
    for (const archive of archives) if (archive.status === "pending") archive.status = fake.commitsEnd;
    return [200, tasks];
  }

  const server = createServer(async (request, response) => {
    const sent = await text(request).catch(() => undefined);
    if (sent === undefined) return;
    fake.received.push(sent);
    const processCommit = () => handleRequest(request, sent && JSON.parse(sent));
    const fault = fake.fault(`${request.method} ${request.url}`);
    late?.();
    late = fault === "late" ? processCommit : undefined;
    if (fault === "lose") processCommit();
    if (fault === "lose" || fault === "late") response.destroy();
    if (fault && fault !== "refuse") return;
    const [status, result] = fault ? [503, "Unavailable"] : processCommit();
    response.writeHead(status, { "content-type": "application/json" });
    response.end(
      JSON.stringify(status === 200 ? { status: "ok", result } : { status: "error", error: { message: result } }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const fake = {
    url,
    env: { OPENVIKING_URL: url, OPENVIKING_API_KEY: VIKING_KEY },
    sessions,
    /** The body of every request. */
    received: [] as string[],
    memories: [] as string[],
    commitsEnd: "completed",
    fault: (_request: string): Fault => undefined,
    /** The committed messages of a session, archive by archive. */
    archived: (id: string) => sessions.get(id)?.archives.map(({ messages }) => messages.map(({ content }) => content)),
    async [Symbol.asyncDispose]() {
      server.close();
      server.closeAllConnections();
    },
  };
  return fake;
}
