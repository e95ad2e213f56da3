// Minimal clients that send prompts, one after another, to `pilcrow --mode rpc` and `pilcrow acp`.
import { createInterface } from "node:readline";
import type { StdioClient } from "./measure.ts";

interface Message {
  type?: string;
  id?: number;
  result?: { sessionId?: string };
}

/** Returns a function that writes `request`, and resolves to the next message for which `isResponse` is true. */
function connect(
  ...[{ stdin, stdout }]: Parameters<StdioClient>
): (request: object, isResponse: (message: Message) => boolean) => Promise<Message> {
  const lines = createInterface({ input: stdout })[Symbol.asyncIterator]();
  return async (request, isResponse) => {
    stdin.write(`${JSON.stringify(request)}\n`);
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const message = JSON.parse(line.value);
      if (message.error) throw new Error(`${JSON.stringify(request)} failed: ${line.value}`);
      if (isResponse(message)) return message;
    }
    throw new Error(`stdout ended before the response to ${JSON.stringify(request)}.`);
  };
}

export function createRpcClient(prompts: readonly string[]): StdioClient {
  return async (streams) => {
    const sendRequest = connect(streams);
    for (const message of prompts)
      await sendRequest({ type: "prompt", message }, ({ type }) => type === "agent_settled");
  };
}

export function createAcpClient(prompts: readonly string[], cwd: string): StdioClient {
  return async (streams) => {
    const sendRequest = connect(streams);
    let requestId = 0;
    const callMethod = (method: string, params: object): Promise<Message> =>
      sendRequest({ jsonrpc: "2.0", id: ++requestId, method, params }, ({ id }) => id === requestId);
    await callMethod("initialize", { protocolVersion: 1 });
    const { sessionId } = (await callMethod("session/new", { cwd, mcpServers: [] })).result ?? {};
    for (const text of prompts) await callMethod("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
  };
}
