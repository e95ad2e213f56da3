import { getErrorMessage, oneLine, PilcrowError, UsageError } from "@pilcrow/core";
import { expandVariables, loadServers, type McpServerConfig } from "./config.ts";
import type { signInToServer } from "./oauth.ts";

export type HttpServerConfig = McpServerConfig & { url: string };

/** Returns the configuration of the HTTP server `name` in `files`, with `variables` expanded. */
export function findHttpServer(files: readonly string[], name: string, variables: NodeJS.ProcessEnv): HttpServerConfig {
  const warnings: string[] = [];
  const entry = loadServers(files, (message) => warnings.push(message)).find((server) => server.name === name);
  if (!entry?.config) {
    throw new UsageError(
      entry?.error ?? [...warnings, `There is no MCP server "${name}". See: pilcrow mcp list`].join("\n"),
    );
  }
  const { config } = expandVariables(entry.config, variables);
  if (!config.url) throw new UsageError(`The MCP server ${name} has no "url". Only an HTTP server uses OAuth.`);
  return { ...config, url: config.url };
}

/** Loads the client library and runs the sign-in. */
export async function runSignIn(
  { url, oauth = {} }: HttpServerConfig,
  options: Parameters<typeof signInToServer>[2],
): Promise<void> {
  const oauthModule = await import("./oauth.ts");
  await oauthModule.signInToServer(url, oauth, options).catch((error) => {
    const cause = error?.cause ? ` (${getErrorMessage(error.cause)})` : "";
    throw new PilcrowError(`The sign-in failed: ${oneLine(getErrorMessage(error) + cause, 500)}`);
  });
}
