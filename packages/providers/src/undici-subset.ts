// The parts of undici that every request needs. The package index also loads WebSocket, a cache and mocks.
export { default as buildConnector } from "undici/lib/core/connect.js";
export { default as Agent } from "undici/lib/dispatcher/agent.js";
export { FormData } from "undici/lib/web/fetch/formdata.js";
export { Headers } from "undici/lib/web/fetch/headers.js";
export { fetch } from "undici/lib/web/fetch/index.js";
export { Request } from "undici/lib/web/fetch/request.js";
export { Response } from "undici/lib/web/fetch/response.js";
