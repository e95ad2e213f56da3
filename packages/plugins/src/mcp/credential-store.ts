import type { Models } from "@pilcrow/providers";
import type { McpCredential, McpCredentialStore } from "@pilcrow/tools/mcp";

/** Stores the servers' tokens in auth.json by URL, so that a project's server of the same name receives none. */
export function createCredentialStore(models: Models): McpCredentialStore {
  const toMcpCredential = (entry?: { type: string }): McpCredential | undefined =>
    entry?.type === "mcp" ? (entry as McpCredential) : undefined;
  return {
    read: (url) => toMcpCredential(models.readCredential(`mcp:${url}`)),
    update: (url, getReplacement) =>
      models.updateCredential(`mcp:${url}`, (entry) => getReplacement(toMcpCredential(entry))),
  };
}
