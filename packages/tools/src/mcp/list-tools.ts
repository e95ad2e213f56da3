// The client library's `listTools` rejects the whole list for one nonconforming tool, so each is validated here.
import type { Client } from "@modelcontextprotocol/client";
import { PilcrowError } from "@pilcrow/core";
import * as z from "zod";
import type { RemoteTool } from "./tool-cache.ts";

const MAX_LIST_PAGES = 1000;

const pageSchema = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });
const toolSchema = z.object({
  name: z.string().min(1),
  description: z.string().optional().catch(undefined),
  inputSchema: z.record(z.string(), z.unknown()).catch({}),
});

/** Returns every tool of the server that has a name. `timeout` is in milliseconds, for each page. */
export async function listTools(client: Client, timeout: number): Promise<RemoteTool[]> {
  if (!client.getServerCapabilities()?.tools) return [];
  const tools: RemoteTool[] = [];
  let cursor: string | undefined;
  for (let pageCount = 0; pageCount < MAX_LIST_PAGES; pageCount++) {
    const request = { method: "tools/list", ...(cursor !== undefined && { params: { cursor } }) };
    const page = await client.request(request, pageSchema, { timeout });
    tools.push(...page.tools.flatMap((tool) => toolSchema.safeParse(tool).data ?? []));
    if (!page.nextCursor || page.nextCursor === cursor)
      return [...new Map(tools.map((tool) => [tool.name, tool])).values()];
    cursor = page.nextCursor;
  }
  throw new PilcrowError(`tools/list returned more than ${MAX_LIST_PAGES} pages`);
}
