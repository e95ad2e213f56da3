export { type McpServerConfig, validateServerEntry } from "./config.ts";
export { connectMcp, type Mcp, type McpServerStatus } from "./connect-mcp.ts";
export type { McpContent } from "./content.ts";
export { addMcpServer, removeMcpServer } from "./edit-config.ts";
export type { McpCredential, McpCredentialStore } from "./oauth.ts";
export { findHttpServer, runSignIn } from "./sign-in.ts";
