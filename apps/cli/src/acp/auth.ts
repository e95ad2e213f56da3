// The authentication methods that the editor is offered.
import type * as acp from "@agentclientprotocol/sdk";

export const LOGIN_HINT = "Run `pilcrow auth login` in a terminal.";

/** An editor appends the `args` of a terminal method to the command that it starts Pilcrow with. */
export function listAuthMethods(capabilities?: acp.ClientCapabilities): acp.AuthMethod[] {
  const storedCredentials = { id: "stored-credentials", name: "Use stored credentials", description: LOGIN_HINT };
  if (!capabilities?.auth?.terminal) return [storedCredentials];
  return [{ type: "terminal", id: "login", name: "Sign in or enter an API key", args: ["--login"] }, storedCredentials];
}
