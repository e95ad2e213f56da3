import { REDACTED_KEY } from "@pilcrow/tools";
import { listMcpSecrets, readMcpServerEntries } from "./config/mcp-secrets.ts";
import { listMcpConfigFiles } from "./config/resources.ts";
import type { Workspace } from "./workspace.ts";

/** A shorter value is a dummy key, and redacting it would corrupt ordinary text. */
const MIN_SECRET_LENGTH = 8;

/** Returns the provider keys. They are looked up on each call, since a key may be renewed. */
export function listKnownSecrets({ models, env }: Workspace): string[] {
  return [...models.listSecrets(), env.OPENVIKING_API_KEY ?? ""].filter(({ length }) => length >= MIN_SECRET_LENGTH);
}

/** Returns a function that redacts provider keys, and the tokens of the configured MCP servers and of `addedServers`. */
export function createRedactor(
  workspace: Workspace,
  addedServers: Record<string, unknown> = {},
): (text: string) => string {
  const serverEntries = [...readMcpServerEntries(listMcpConfigFiles(workspace)), ...Object.values(addedServers)];
  const mcpSecrets = listMcpSecrets(serverEntries, workspace.env);
  return (text) =>
    [...listKnownSecrets(workspace), ...mcpSecrets]
      .sort((a, b) => b.length - a.length)
      .reduce((redactedText, secret) => redactedText.replaceAll(secret, REDACTED_KEY), text);
}

/** Returns the environment of commands and servers: the user's, without provider keys. */
export function createChildEnv({ models, env }: Workspace): Record<string, string> {
  const secretNames = new Set([...models.listSecretEnvNames(), "OPENVIKING_API_KEY"]);
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) =>
      value === undefined || secretNames.has(name) ? [] : [[name, value]],
    ),
  );
}
