import { defineTool, oneLine, PilcrowError, raceAbort, type Tool, type ToolOutput } from "@pilcrow/core";
import * as z from "zod";
import type { McpContent } from "./content.ts";
import { buildResourceDescription } from "./prompts.ts";
import type { Server } from "./server.ts";

const MAX_NAME_BYTES = 200;

async function formatResourceList(content: McpContent): Promise<ToolOutput> {
  const lines = (await content.listResources()).map(({ uri, name }) => `${uri} (${oneLine(name, MAX_NAME_BYTES)})`);
  return { text: lines.join("\n") || "The server has no resources." };
}

/** Returns `mcp_resource`, or no tool if none of `allServers` has resources. */
export function createResourceTools(allServers: readonly Server[]): Tool[] {
  const servers = allServers.filter(({ hasResources }) => hasResources);
  const names = servers.map(({ name }) => name);
  if (servers.length === 0) return [];
  return [
    defineTool({
      name: "mcp_resource",
      description: buildResourceDescription(names),
      parameters: z.object({ server: z.string(), uri: z.string().optional() }),
      // A server runs outside the sandbox, and a URI template passes it arguments as a tool call does.
      effect: "execute",
      async run({ server: serverName, uri }, { signal }) {
        const server = servers.find(({ name }) => name === serverName);
        if (!server) throw new PilcrowError(`server must be one of ${names.join(", ")}, not "${serverName}".`);
        const request = server.requestContent((content) =>
          uri ? content.readResource(uri) : formatResourceList(content),
        );
        return (await raceAbort(request, signal)) ?? { text: "Interrupted.", isError: true };
      },
    }),
  ];
}
