export { type ChunkState, countTokensByFile, listChunkStates, listLatestRequests } from "./context-breakdown.ts";
export { loadRequestSnapshot, type RequestSnapshot } from "./request-snapshot.ts";
