// An OAuth server on loopback that verifies PKCE and accepts each refresh token once, with an MCP endpoint at /mcp.
import { createHash } from "node:crypto";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { startHttpServer } from "@pilcrow/testkit";

export async function startOAuthServer() {
  const state = { generation: 0, codeChallenge: "", isAccessTokenValid: true, registrations: [] as object[] };
  const getAccessToken = () => `access-token-number-${state.generation}`;
  const getRefreshToken = () => `refresh-token-number-${state.generation}`;
  const isVerifier = (verifier = "") =>
    createHash("sha256").update(verifier).digest("base64url") === state.codeChallenge;

  const server = await startHttpServer(async (request, response) => {
    const sendJson = (status: number, value: object, headers = {}) =>
      response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value));
    const body = await text(request);
    const fields = body.startsWith("{") ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body));
    const { url } = server;
    const path = request.url ?? "";
    if (path === "/resource-metadata") return sendJson(200, { resource: `${url}/mcp`, authorization_servers: [url] });
    if (path === "/.well-known/oauth-authorization-server") {
      return sendJson(200, {
        issuer: url,
        authorization_endpoint: `${url}/authorize`,
        token_endpoint: `${url}/token`,
        registration_endpoint: `${url}/register`,
        response_types_supported: ["code"],
        code_challenge_methods_supported: ["S256"],
      });
    }
    if (path === "/register") {
      state.registrations.push(fields);
      return sendJson(201, { ...fields, client_id: "issued-client" });
    }
    if (path.endsWith("/keys"))
      return sendJson(isVerifier(fields.code_verifier) ? 200 : 400, { key: "sk-or-issued-key-1" });
    if (path.endsWith("/token")) {
      const isValid = fields.refresh_token === getRefreshToken() || isVerifier(fields.code_verifier);
      if (!isValid) return sendJson(400, { error: "invalid_grant" });
      state.generation++;
      state.isAccessTokenValid = true;
      const tokens = { access_token: getAccessToken(), refresh_token: getRefreshToken(), id_token: "id" };
      // The delay makes parallel refreshes overlap.
      if (fields.refresh_token) await sleep(1000);
      return sendJson(200, { ...tokens, token_type: "Bearer", expires_in: 3600, scope: "chatgpt.tokens.use.direct" });
    }
    if (path !== "/mcp") return sendJson(404, {});
    if (request.headers.authorization !== `Bearer ${getAccessToken()}` || !state.isAccessTokenValid) {
      return sendJson(401, {}, { "www-authenticate": `Bearer resource_metadata="${url}/resource-metadata"` });
    }
    if (fields.id === undefined) return response.writeHead(request.method === "POST" ? 202 : 405).end();
    const results: Record<string, object> = {
      initialize: {
        protocolVersion: "2025-06-18",
        capabilities: { tools: {} },
        serverInfo: { name: "s", version: "1" },
      },
      "tools/list": { tools: [{ name: "protected_tool", inputSchema: { type: "object" } }] },
    };
    const result = results[fields.method];
    const outcome = result ? { result } : { error: { code: -32601, message: "Method not found" } };
    return sendJson(200, { jsonrpc: "2.0", id: fields.id, ...outcome });
  });

  /** Approves the authorization request in `output`, as a user would. Returns its parameters and the redirect URL. */
  function authorize(output: string) {
    const parameters = Object.fromEntries(new URL(/http\S+code_challenge\S+/.exec(output)?.[0] ?? "").searchParams);
    state.codeChallenge = parameters.code_challenge ?? "";
    const query = new URLSearchParams({ code: "code", state: parameters.state ?? "", client_id: "issued-client" });
    return { parameters, redirectUrl: `${parameters.redirect_uri ?? parameters.callback_url}?${query}` };
  }

  // Preloaded into the CLI, this sends every request for a host other than loopback to the server.
  const preload = `const { fetch } = globalThis;
    globalThis.fetch = (url, init) => {
      const { hostname, pathname } = new URL(url);
      return fetch(hostname === "127.0.0.1" ? url : "${server.url}" + pathname, init);
    };`;
  // The proxy keeps a request that bypasses the wrapper on loopback.
  const env = { NODE_OPTIONS: `--import=data:text/javascript;base64,${btoa(preload)}`, https_proxy: server.url };
  return { ...server, state, authorize, env };
}
