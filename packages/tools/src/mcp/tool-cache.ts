import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { saveFile } from "../files/save.ts";
import { hashName } from "./names.ts";

const remoteToolSchema = z.object({
  name: z.string(),
  description: z.string().optional(),
  inputSchema: z.record(z.string(), z.unknown()),
  annotations: z.object({ readOnlyHint: z.boolean().optional() }).optional().catch(undefined),
});
export type RemoteTool = z.infer<typeof remoteToolSchema>;

const listingSchema = z.object({ tools: z.array(remoteToolSchema), hasResources: z.boolean() });
type Listing = z.infer<typeof listingSchema>;

export interface ToolCache {
  read(): Listing | undefined;
  write(listing: Listing): void;
}

/** Creates a file cache in `directory` for the last tool list of the server that `identity` identifies. */
export function createToolCache(directory: string, identity: unknown): ToolCache {
  const file = join(directory, `mcp-${hashName(JSON.stringify(identity), 32)}.json`);
  return {
    read() {
      try {
        return listingSchema.parse(JSON.parse(readFileSync(file, "utf8")));
      } catch {
        return undefined;
      }
    },
    write(listing) {
      try {
        mkdirSync(directory, { recursive: true, mode: 0o700 });
        saveFile(file, [Buffer.from(JSON.stringify(listing))]);
      } catch {
        // The cache is optional: without it, the next session waits for the server's list.
      }
    },
  };
}
