// OAuth for HTTP servers, through the official client: the sign-in, and the tokens of later connections.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import {
  type AuthProvider,
  auth,
  extractWWWAuthenticateParams,
  type FetchLike,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  refreshAuthorization,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
} from "@modelcontextprotocol/client";
import { getErrorMessage, oneLine, PilcrowError } from "@pilcrow/core";
import type { McpServerConfig } from "./config.ts";

const SIGN_IN_TIMEOUT_MS = 10 * 60_000;
const REQUEST_TIMEOUT_MS = 30_000;
const CALLBACK_PATH = "/callback";

/** The tokens of one server, and what refreshing them needs. `key` is the client secret. */
export type McpCredential = {
  type: "mcp";
  access: string;
  refresh?: string;
  key?: string;
  clientInformation: StoredOAuthClientInformation;
  discovery: OAuthDiscoveryState;
  resource?: string;
};

/** Stores a credential for each server URL. `update` runs `getReplacement` under a lock that all processes share. */
export interface McpCredentialStore {
  read(url: string): McpCredential | undefined;
  update(url: string, getReplacement: (current?: McpCredential) => Promise<McpCredential | undefined>): Promise<void>;
}

export interface McpSignInPrompt {
  showAuthorizationUrl(url: string): void;
  readRedirectUrl(signal: AbortSignal): Promise<string>;
}

function addRequestTimeout(fetch: FetchLike): FetchLike {
  return (url, init) => fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
}

/** Returns a provider that sends the stored token of `url` and refreshes it after a 401. It never starts a sign-in. */
export function createAuthProvider(url: string, store: McpCredentialStore, fetch: FetchLike): AuthProvider {
  let sentToken: string | undefined;
  async function refreshCredential(current?: McpCredential): Promise<McpCredential | undefined> {
    // Another connection or process may have refreshed it while this one waited for the lock.
    if (!current?.refresh || current.access !== sentToken) return current;
    const { discovery, clientInformation, resource, refresh: refreshToken } = current;
    const { authorizationServerUrl, authorizationServerMetadata: metadata } = discovery;
    const options = { metadata, clientInformation, refreshToken, resource, fetchFn: addRequestTimeout(fetch) };
    const tokens = await refreshAuthorization(authorizationServerUrl, options).catch((error) => {
      const cause = getErrorMessage(error).replaceAll(refreshToken, "[redacted]");
      throw new PilcrowError(`cannot refresh its token (${cause}). Sign in again with \`pilcrow mcp login\``);
    });
    return { ...current, access: tokens.access_token, refresh: tokens.refresh_token ?? refreshToken };
  }
  return {
    async token() {
      sentToken = store.read(url)?.access;
      return sentToken;
    },
    onUnauthorized: () => store.update(url, refreshCredential),
  };
}

/** Runs the authorization code flow for the server at `url`, and stores its tokens. */
export async function signInToServer(
  url: string,
  { clientId, clientSecret, callbackPort = 0, scope }: NonNullable<McpServerConfig["oauth"]>,
  { store, fetch, prompt }: { store: McpCredentialStore; fetch: FetchLike; prompt: McpSignInPrompt },
): Promise<void> {
  const state = crypto.randomUUID();
  await using callback = await startCallbackServer(callbackPort, state);
  let clientInformation: StoredOAuthClientInformation | undefined = clientId
    ? { client_id: clientId, client_secret: clientSecret }
    : undefined;
  let tokens: StoredOAuthTokens | undefined;
  let discovery: OAuthDiscoveryState | undefined;
  let resource: string | undefined;
  let codeVerifier = "";
  const provider: OAuthClientProvider = {
    redirectUrl: callback.url,
    clientMetadata: {
      client_name: "Pilcrow",
      redirect_uris: [callback.url],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    state: () => state,
    clientInformation: () => clientInformation,
    tokens: () => undefined,
    codeVerifier: () => codeVerifier,
    discoveryState: () => discovery,
    saveClientInformation(value) {
      clientInformation = value;
    },
    saveTokens(value) {
      tokens = value;
    },
    saveCodeVerifier(value) {
      codeVerifier = value;
    },
    saveDiscoveryState(value) {
      discovery = value;
    },
    saveResourceUrl(value) {
      resource = value;
    },
    redirectToAuthorization(authorizationUrl) {
      if (!/^https?:$/.test(authorizationUrl.protocol)) throw new PilcrowError("the authorization URL is not HTTP");
      prompt.showAuthorizationUrl(authorizationUrl.href);
    },
  };
  const fetchFn = addRequestTimeout(fetch);
  const challenge = await requestChallenge(url, fetchFn);
  const { resourceMetadataUrl } = challenge;
  const options = { serverUrl: url, fetchFn, resourceMetadataUrl, scope: scope ?? challenge.scope };
  await auth(provider, options);
  const pastedUrl = prompt.readRedirectUrl(callback.signal);
  const parameters = parseRedirectUrl(await Promise.race([callback.redirectUrl, pastedUrl]), state);
  await auth(provider, { ...options, ...parameters });
  if (!tokens || !clientInformation || !discovery) throw new PilcrowError("the authorization server issued no token");
  const credential: McpCredential = {
    type: "mcp",
    access: tokens.access_token,
    refresh: tokens.refresh_token,
    key: clientInformation.client_secret,
    clientInformation,
    discovery,
    resource,
  };
  await store.update(url, async () => credential);
}

/** Sends a request without a token, because the 401 response may name the scope and the location of the metadata. */
async function requestChallenge(url: string, fetch: FetchLike): Promise<{ resourceMetadataUrl?: URL; scope?: string }> {
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 0, method: "ping" });
  const response = await fetch(url, { method: "POST", headers, body, redirect: "manual" });
  await response.body?.cancel();
  return extractWWWAuthenticateParams(response);
}

function parseRedirectUrl(redirectUrl: string, expectedState: string): { authorizationCode: string; iss?: string } {
  const parameters = URL.parse(redirectUrl)?.searchParams;
  if (parameters?.get("state") !== expectedState) throw new PilcrowError("the URL is not the redirect of this sign-in");
  const authorizationCode = parameters.get("code");
  if (authorizationCode) return { authorizationCode, iss: parameters.get("iss") ?? undefined };
  throw new PilcrowError(`authorization failed: ${oneLine(parameters.get("error") ?? "the URL has no code", 200)}`);
}

interface CallbackServer extends AsyncDisposable {
  url: string;
  /** Resolves to the first requested URL that has the expected `state`. */
  redirectUrl: Promise<string>;
  /** Aborts when the server is disposed of, or at the timeout. */
  signal: AbortSignal;
}

async function startCallbackServer(port: number, state: string): Promise<CallbackServer> {
  const redirect = Promise.withResolvers<string>();
  const controller = new AbortController();
  const server = createServer((request, response) => {
    const url = URL.parse(request.url ?? "", "http://127.0.0.1");
    const isExpected = url?.pathname === CALLBACK_PATH && url.searchParams.get("state") === state;
    response.writeHead(isExpected ? 200 : 404, { "content-type": "text/plain" });
    if (isExpected) response.end("Return to Pilcrow. You can close this page.", () => redirect.resolve(url.href));
    else response.end();
  }).listen(port, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${CALLBACK_PATH}`,
    redirectUrl: redirect.promise,
    signal: AbortSignal.any([controller.signal, AbortSignal.timeout(SIGN_IN_TIMEOUT_MS)]),
    async [Symbol.asyncDispose]() {
      controller.abort();
      server.close().closeAllConnections();
    },
  };
}
