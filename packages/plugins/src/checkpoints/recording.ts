// The modules that take checkpoints, as one chunk that is loaded after start-up.
export { CheckpointStore } from "./checkpoint-store.ts";
export { getDatabasePath } from "./database.ts";
export { PromptRecorder } from "./prompt-recorder.ts";
