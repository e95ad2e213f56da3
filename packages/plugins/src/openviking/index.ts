export { OpenVikingClient } from "./client.ts";
export { syncPendingWindows } from "./mirror.ts";
