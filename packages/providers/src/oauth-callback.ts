// Receives the browser's redirect. pi-ai's own callback server would answer it with a page that has Pi's logo.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { PilcrowError } from "@pilcrow/core";
import type { SignInPrompt } from "./sign-in-methods.ts";

const CALLBACK_HOST = "127.0.0.1";
/** A second loopback address. macOS has no 127.0.0.2, and a Linux container may have no IPv6. */
const UNUSED_HOST = process.platform === "darwin" ? "::1" : "127.0.0.2";

/** Runs `flow` with pi-ai's server on `UNUSED_HOST`, which leaves the port of the redirect free on `CALLBACK_HOST`. */
export async function runWithoutLibraryCallback<Result>(flow: () => Promise<Result>): Promise<Result> {
  const previousHost = process.env.PI_OAUTH_CALLBACK_HOST;
  process.env.PI_OAUTH_CALLBACK_HOST = UNUSED_HOST;
  try {
    return await flow();
  } finally {
    if (previousHost === undefined) delete process.env.PI_OAUTH_CALLBACK_HOST;
    else process.env.PI_OAUTH_CALLBACK_HOST = previousHost;
  }
}

/** Shows `authorizationHref`, and resolves to the redirect URL, from the browser or as the user pastes it. */
export async function receiveRedirect(
  authorizationHref: string,
  prompt: SignInPrompt,
  signal: AbortSignal,
): Promise<string> {
  const authorizationUrl = new URL(authorizationHref);
  const { searchParams } = authorizationUrl;
  // OpenAI has registered its `redirect_uri`, and OpenRouter accepts any `callback_url`.
  const hasFixedPort = searchParams.has("redirect_uri");
  const parameterName = hasFixedPort ? "redirect_uri" : "callback_url";
  const callbackUrl = new URL(searchParams.get(parameterName) ?? "");
  // OpenRouter has no `state`. Its callback path is random.
  const state = searchParams.get("state");
  const redirect = Promise.withResolvers<string>();
  const server = createServer((request, response) => {
    const url = URL.parse(request.url ?? "", callbackUrl.href);
    const isExpected = url?.pathname === callbackUrl.pathname && (!state || url.searchParams.get("state") === state);
    response.writeHead(isExpected ? 200 : 404, { "content-type": "text/plain", "cache-control": "no-store" });
    if (!isExpected) return void response.end();
    response.end("Return to Pilcrow. You can close this page.", () => {
      const error = url.searchParams.get("error");
      if (error) redirect.reject(new PilcrowError(`The authorization failed: ${error}`));
      else redirect.resolve(url.href);
    });
  }).listen(hasFixedPort ? Number(callbackUrl.port) : 0, CALLBACK_HOST);
  await once(server, "listening").catch((error) => {
    if (error.code !== "EADDRINUSE") throw error;
    throw new PilcrowError(`Port ${callbackUrl.port} is in use, probably by another sign-in. Cancel that one first.`);
  });
  const promptController = new AbortController();
  try {
    callbackUrl.host = `${CALLBACK_HOST}:${(server.address() as AddressInfo).port}`;
    searchParams.set(parameterName, callbackUrl.href);
    prompt.showAuthorizationUrl(authorizationUrl.href);
    const pastedUrl = prompt.readRedirectUrl(AbortSignal.any([signal, promptController.signal]));
    return await Promise.race([redirect.promise, pastedUrl]);
  } finally {
    promptController.abort();
    server.close().closeAllConnections();
  }
}
