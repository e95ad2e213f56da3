export { DEFAULT_RECOVERY_WEIGHT } from "./auto/cost-model.ts";
export { listLineKeys } from "./auto/lines.ts";
export type { ReuseWeights } from "./auto/reuse-model.ts";
export { listStrings } from "./auto/sources.ts";
export { createAutoStrategy } from "./auto/strategy.ts";
export { generateTrainingSamples, listViewIdentifiers } from "./auto/training-samples.ts";
export { createBuiltInStrategies } from "./built-in.ts";
export { getCallKind } from "./call-kinds.ts";
export { compactStrategy, createCompactionEdit } from "./compact/strategy.ts";
export { listChunks } from "./graph/chunks.ts";
export { type ChunkRecord, delimiterDetails, evictedChunkDetails, strippedChunkDetails } from "./graph/details.ts";
export { EVICTION_ORDERS } from "./graph/order.ts";
export { createGraphStrategy } from "./graph/strategy.ts";
export type { EarlierSessions } from "./history/earlier.ts";
export { restoreReferencedItems } from "./history/restore.ts";
export { createHistoryTool } from "./history/tool.ts";
export { extractIdentifiers, extractLineIdentifiers } from "./identifiers.ts";
export { createNoteDraft } from "./notes/tool.ts";
export {
  FILE_CHANGED_KIND,
  type FileChangedDetails,
  listItemPassages,
  listStaleKeys,
  type ShownPassage,
} from "./shown-file-text.ts";
export { createManualResetEdit } from "./window/reset.ts";
export { DEFAULT_REMINDERS } from "./window/strategy.ts";
