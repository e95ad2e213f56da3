// Converts ACP requests to session inputs and options.
import { fileURLToPath } from "node:url";
import type * as acp from "@agentclientprotocol/sdk";
import { UsageError } from "@pilcrow/core";
import type { Attachment, Input, SessionOptions } from "@pilcrow/session";
import { attachImage } from "@pilcrow/session";

const getResourceName = (uri: string): string =>
  uri.startsWith("file:///") ? fileURLToPath(uri) + new URL(uri).hash : uri;

/** Converts `blocks` to a prompt. A resource link becomes a path in the text, and is not attached. */
export function toInput(blocks: readonly acp.ContentBlock[]): Input {
  const attachments: Attachment[] = [];
  const textParts = blocks.map((block) => {
    if (block.type === "text") return block.text;
    if (block.type === "resource_link") return getResourceName(block.uri);
    if (block.type === "audio") throw new UsageError("Pilcrow cannot take audio.");
    if (block.type === "image") {
      attachments.push(attachImage(block.uri ? getResourceName(block.uri) : "image", block.data));
      return "";
    }
    const { resource } = block;
    const name = getResourceName(resource.uri);
    attachments.push("text" in resource ? { name, text: resource.text } : attachImage(name, resource.blob));
    return name;
  });
  const joinWithSpace = (left: string, right: string): string =>
    /\S$/.test(left) && /^\S/.test(right) ? `${left} ${right}` : left + right;
  const text = textParts.reduce(joinWithSpace, "");
  return { text, attachments };
}

export function toMcpServers(servers: readonly acp.McpServer[]): SessionOptions["mcpServers"] {
  const toRecord = (pairs: { name: string; value: string }[]): Record<string, string> =>
    Object.fromEntries(pairs.map(({ name, value }) => [name, value]));
  return Object.fromEntries(
    servers.map((server) => [
      server.name,
      "url" in server
        ? { type: server.type, url: server.url, headers: toRecord(server.headers) }
        : { command: server.command, args: server.args, env: toRecord(server.env) },
    ]),
  );
}
