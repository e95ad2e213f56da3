export { createToolCall, Delimiters, hasTool } from "./annotations.ts";
export {
  type Comparison,
  compareVariants,
  REFERENCE_MODEL,
  type ReplayVariant,
  type Score,
  sumScores,
} from "./compare.ts";
export { renderReplayPage } from "./page.ts";
export { createRecording, type Recording, removeReasoning } from "./recording.ts";
export { findRecordingLoaders, listTranscriptFiles, readRecording } from "./recording-loaders.ts";
export { formatScoreRow, listCaveats, SCORE_HEADER } from "./report.ts";
export { replayRecording } from "./run.ts";
export { createSimulatedModel, getTextSinceLastReply } from "./simulated-model.ts";
export { createReplayVariants, resolvePricedModel } from "./variants.ts";
