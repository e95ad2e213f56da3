export const buildFindDescription = (servers: readonly string[]): string =>
  `Find more tools of the MCP servers (${servers.join(", ")}). query: a few keywords, a server or a tool's name. Returns the best matches with their parameters; without a query, all names.`;

export const CALL_DESCRIPTION = "Call a tool that mcp_find returned, by its full name.";

export const buildResourceDescription = (servers: readonly string[]): string =>
  `Read a resource of an MCP server (${servers.join(", ")}) by its uri. Without uri, list that server's resources and URI templates.`;
