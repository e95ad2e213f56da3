// `mcp_find` and `mcp_call` give access to every MCP tool, including those that are not declared in the request.

import { defineTool, getErrorMessage, PilcrowError, type Tool, takeFirstBytes } from "@pilcrow/core";
import * as z from "zod";
import { formatListing, takeLinesWithinLimit } from "../search/listing.ts";
import { rankByQuery } from "../search/rank.ts";
import { inferPaths } from "./call-paths.ts";
import { getQualifiedToolName, getToolPrefix } from "./names.ts";
import { buildFindDescription, CALL_DESCRIPTION } from "./prompts.ts";
import type { Server } from "./server.ts";
import { raceTimeout } from "./timeout.ts";
import type { RemoteTool } from "./tool-cache.ts";

const UNCACHED_LIST_TIMEOUT_MS = 10_000;
const CACHED_LIST_TIMEOUT_MS = 1000;
const MAX_DESCRIBED_TOOLS = 5;
const MAX_OTHER_MATCHES = 30;
const MAX_LISTED_NAMES = 500;

export function createOnDemandTools(servers: readonly Server[]): Tool[] {
  return [
    defineTool({
      name: "mcp_find",
      description: buildFindDescription(servers.map(({ name }) => name)),
      parameters: z.object({ query: z.string().optional() }),
      effect: "read",
      run: async ({ query = "" }, { maxBytes }) => ({ text: await searchTools(servers, query, maxBytes) }),
    }),
    defineTool({
      name: "mcp_call",
      description: CALL_DESCRIPTION,
      parameters: z.object({ tool: z.string(), arguments: z.looseObject({}).optional() }),
      effect: "execute",
      resolveTarget: ({ tool, arguments: args = {} }) => ({ name: tool, args }),
      getPaths: ({ tool, arguments: args }) => inferPaths(findKnownTool(servers, tool), args),
      async run({ tool, arguments: args = {} }, context) {
        const server = servers.find(({ name }) => tool.startsWith(getToolPrefix(name)));
        const isRequestedTool = ({ name }: RemoteTool): boolean | undefined =>
          server && getQualifiedToolName(server.name, name) === tool;
        const remote = server?.knownTools?.find(isRequestedTool) ?? (await server?.listTools())?.find(isRequestedTool);
        if (!server || !remote) throw new PilcrowError(`There is no MCP tool "${tool}". Get its name from mcp_find.`);
        return server.callTool(remote, args, context);
      },
    }),
  ];
}

function findKnownTool(servers: readonly Server[], qualifiedName: string): RemoteTool | undefined {
  return servers.flatMap(
    (server) =>
      server.knownTools?.filter(({ name }) => getQualifiedToolName(server.name, name) === qualifiedName) ?? [],
  )[0];
}

async function searchTools(servers: readonly Server[], query: string, maxBytes: number): Promise<string> {
  const serverErrors = await Promise.all(servers.map(refreshToolList));
  const allTools = servers.flatMap(
    (server) =>
      server.knownTools?.map((tool) => ({ ...tool, name: getQualifiedToolName(server.name, tool.name) })) ?? [],
  );
  const matches = rankByQuery(allTools, query);
  const descriptions = matches
    .slice(0, MAX_DESCRIBED_TOOLS)
    .map(({ name, description = "", inputSchema: { $schema: _, ...schema } }) =>
      [name, takeFirstBytes(description, 2000), `Parameters: ${JSON.stringify(schema)}\n`].join("\n"),
    );
  const otherNames = (matches.length ? matches.slice(MAX_DESCRIBED_TOOLS) : allTools).map(({ name }) => name);
  const listedNames = takeLinesWithinLimit(
    otherNames,
    matches.length ? MAX_OTHER_MATCHES : MAX_LISTED_NAMES,
    maxBytes / 2,
  );
  return formatListing(
    [...descriptions, ...listedNames],
    query.trim() !== "" && matches.length === 0 && "No tool matches that query.",
    listedNames.length < otherNames.length && `${otherNames.length - listedNames.length} more. Narrow the query.`,
    listedNames.length > 0 && "Search for a name to get its parameters.",
    allTools.length === 0 && "No tools are available.",
    ...serverErrors,
  );
}

/** Refreshes the tool list of `server`, with a timeout. Resolves to an error or status message, or false if there is none. */
async function refreshToolList(server: Server): Promise<string | false> {
  try {
    await raceTimeout(server.listTools(), server.knownTools ? CACHED_LIST_TIMEOUT_MS : UNCACHED_LIST_TIMEOUT_MS);
    return !server.knownTools && `MCP server ${server.name} is still starting.`;
  } catch (error) {
    return getErrorMessage(error);
  }
}
