// A server's prompts and resources.
import type { Client, ContentBlock } from "@modelcontextprotocol/client";
import type { ToolOutput } from "@pilcrow/core";
import { toToolOutput } from "./results.ts";

export interface McpPrompt {
  name: string;
  description?: string;
  arguments?: { name: string; required?: boolean }[];
}

/** `uri` is a URI template if the server lists it as one. */
export interface McpResource {
  uri: string;
  name: string;
}

export interface McpContent {
  listPrompts(): Promise<McpPrompt[]>;
  /** Resolves to the text of the prompt's messages. */
  getPrompt(name: string, args: Record<string, string>): Promise<string>;
  listResources(): Promise<McpResource[]>;
  readResource(uri: string): Promise<ToolOutput>;
}

export function createContentClient(client: Client, timeout: number): McpContent {
  const options = { timeout };
  const convertToText = async (content: ContentBlock[]): Promise<string> => (await toToolOutput({ content })).text;
  return {
    async listPrompts() {
      return client.getServerCapabilities()?.prompts ? (await client.listPrompts(undefined, options)).prompts : [];
    },
    async getPrompt(name, args) {
      const { messages } = await client.getPrompt({ name, arguments: args }, options);
      return convertToText(messages.map(({ content }) => content));
    },
    async listResources() {
      if (!client.getServerCapabilities()?.resources) return [];
      const { resources } = await client.listResources(undefined, options);
      // Many servers that have resources do not implement the template listing.
      const listing = await client.listResourceTemplates(undefined, options).catch(() => undefined);
      const templates = listing?.resourceTemplates.map(({ uriTemplate, name }) => ({ uri: uriTemplate, name })) ?? [];
      return [...resources, ...templates];
    },
    async readResource(uri) {
      const { contents } = await client.readResource({ uri }, options);
      return toToolOutput({ content: contents.map((resource) => ({ type: "resource", resource })) });
    },
  };
}
