export { type Block, formatHeading, formatSubheading, toBlocks } from "./blocks.ts";
export { type ExportFormat, exportSession, exportToFile } from "./export.ts";
export { resolveExportPath } from "./export-path.ts";
export { joinChunks } from "./join-chunks.ts";
export { createRedactedSession } from "./redacted-session.ts";
