// Runs pi-ai's OAuth flows, identified as Pilcrow.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { setGlobalProxyFromEnv } from "node:http";
import { join } from "node:path";
import type { OAuthAuth, Provider } from "@earendil-works/pi-ai";
import { registerLazyOAuthFlows } from "@earendil-works/pi-ai/lazy-oauth";
import { getErrorMessage, oneLine, PilcrowError } from "@pilcrow/core";
import { OAUTH_CLIENT, type OwnOAuthCredential, type StoredCredential } from "./auth-file.ts";
import { getRootCause, readProxyVariables } from "./http.ts";
import { receiveRedirect, runWithoutLibraryCallback } from "./oauth-callback.ts";
import type { SignInPrompt } from "./sign-in-methods.ts";
import type { Env } from "./spec.ts";

const SIGN_IN_TIMEOUT_MS = 10 * 60_000;
const REFRESH_TIMEOUT_MS = 30_000;
const MAX_ERROR_BYTES = 500;

/** Returns the credential to store for `provider`. OpenRouter issues an API key instead of tokens. */
export async function signIn(
  provider: Provider,
  prompt: SignInPrompt,
  home: string,
  env: Env,
): Promise<StoredCredential> {
  const signal = AbortSignal.timeout(SIGN_IN_TIMEOUT_MS);
  let authorizationHref = "";
  const login = (oauth: OAuthAuth): ReturnType<OAuthAuth["login"]> =>
    oauth.login(
      {
        signal,
        notify(event) {
          if (event.type === "auth_url") authorizationHref = event.url;
        },
        prompt: (question) => receiveRedirect(authorizationHref, prompt, question.signal ?? signal),
      },
      { agentName: "Pilcrow", getDeviceId: () => getDeviceId(home) },
    );
  const credential = await runOAuthFlow(provider, env, login);
  return credential.refresh ? { ...credential, client: OAUTH_CLIENT } : { type: "api_key", key: credential.access };
}

export async function refreshTokens(
  provider: Provider,
  credential: OwnOAuthCredential,
  env: Env,
): Promise<StoredCredential> {
  // The request has no other abort signal, because an interrupted rotation loses the new refresh token.
  const signal = AbortSignal.timeout(REFRESH_TIMEOUT_MS);
  const tokens = await runOAuthFlow(provider, env, (oauth) => oauth.refresh(credential, signal));
  return { ...tokens, client: OAUTH_CLIENT };
}

async function runOAuthFlow<Result>(
  { id, auth }: Provider,
  env: Env,
  action: (oauth: OAuthAuth) => Promise<Result>,
): Promise<Result> {
  if (!auth.oauth) throw new PilcrowError(`The provider ${id} has no OAuth flow.`);
  registerLazyOAuthFlows();
  // pi-ai's flows call the global `fetch`.
  const proxyVariables = readProxyVariables(env);
  const restoreProxy = proxyVariables.https_proxy ? setGlobalProxyFromEnv(proxyVariables) : undefined;
  const { oauth } = auth;
  try {
    // The ChatGPT flow reads its callback host once, when a sign-in or a refresh first loads it.
    return await runWithoutLibraryCallback(() => action(oauth));
  } catch (error) {
    const message = getErrorMessage(getRootCause(error)).replace("another pi session", "another session");
    throw new PilcrowError(`${id}: ${oneLine(message, MAX_ERROR_BYTES)}`);
  } finally {
    restoreProxy?.();
  }
}

/** Returns the random id by which OpenAI tells this installation from the user's others. */
function getDeviceId(home: string): string {
  const file = join(home, "device-id");
  mkdirSync(home, { recursive: true, mode: 0o700 });
  if (!existsSync(file)) writeFileSync(file, crypto.randomUUID(), { mode: 0o600 });
  return readFileSync(file, "utf8").trim();
}
