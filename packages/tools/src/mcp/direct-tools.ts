import { defineTool, getByteLength, type Tool, toToolSpec } from "@pilcrow/core";
import * as z from "zod";
import { inferPaths } from "./call-paths.ts";
import { getQualifiedToolName } from "./names.ts";
import { toPortableSchema } from "./portable-schema.ts";
import type { Server } from "./server.ts";
import type { RemoteTool } from "./tool-cache.ts";

/** About 2,500 tokens in every request. */
const MAX_DIRECT_BYTES = 10 * 1024;

/** Returns the tools to declare in every request: those of each server whose full list is known and fits the limit. */
export function createDirectTools(servers: readonly Server[]): Tool[] {
  let remainingBytes = MAX_DIRECT_BYTES;
  return servers.flatMap((server) => {
    // A tool whose schema has no portable form is left to `mcp_find` and `mcp_call`.
    const tools = (server.knownTools ?? []).flatMap((remote) => {
      const inputSchema = toPortableSchema(remote.inputSchema);
      return inputSchema ? createDirectTool(server, remote, inputSchema) : [];
    });
    const bytes = getByteLength(JSON.stringify(tools.map(toToolSpec)));
    if (bytes > remainingBytes) return [];
    remainingBytes -= bytes;
    return tools;
  });
}

function createDirectTool(server: Server, remote: RemoteTool, inputSchema: Record<string, unknown>): Tool {
  const { name, description } = remote;
  return defineTool({
    name: getQualifiedToolName(server.name, name),
    description: description || name,
    // The server checks the arguments against its own schema.
    parameters: z.looseObject({}),
    jsonSchema: inputSchema,
    // `readOnlyHint` is an unverified claim by the server, so it does not change the effect.
    effect: "execute",
    getPaths: (args) => inferPaths(remote, args),
    run: (args, context) => server.callTool(remote, args, context),
  });
}
