export { type ImportOptions, type ImportResult, importTranscript } from "./import-transcript.ts";
