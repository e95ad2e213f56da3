export { connectServers, createMcpPlugin, describeServers } from "./plugin.ts";
export { signInToMcpServer, signOutOfMcpServer } from "./sign-in.ts";
