export type { SessionInfo } from "./info.ts";
export { SessionBusyError } from "./locks.ts";
export type { SessionReader } from "./reader.ts";
export type { SessionLog } from "./session-log.ts";
export { openMemoryStore, openStore, type Store } from "./store.ts";
