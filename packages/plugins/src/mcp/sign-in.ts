import { createFetch, type SignInPrompt } from "@pilcrow/providers";
import { listMcpConfigFiles, type Workspace } from "@pilcrow/session";
import { findHttpServer, runSignIn } from "@pilcrow/tools/mcp";
import { createCredentialStore } from "./credential-store.ts";

export function signInToMcpServer(workspace: Workspace, name: string, prompt: SignInPrompt): Promise<void> {
  const config = findHttpServer(listMcpConfigFiles(workspace), name, workspace.env);
  return runSignIn(config, {
    store: createCredentialStore(workspace.models),
    fetch: createFetch(workspace.env),
    prompt,
  });
}

/** Removes the tokens of the server `name`. Resolves to false if there were none. */
export async function signOutOfMcpServer(workspace: Workspace, name: string): Promise<boolean> {
  const { url } = findHttpServer(listMcpConfigFiles(workspace), name, workspace.env);
  const store = createCredentialStore(workspace.models);
  if (!store.read(url)) return false;
  await store.update(url, async () => undefined);
  return true;
}
