// The limits of a checkpoint. docs/rewind.md states them.
export const MB: number = 1024 * 1024;
export const MAX_FILE_BYTES: number = 50 * MB;
export const MAX_IGNORED_FILE_BYTES: number = 1 * MB;
/** An ignored directory with more descendants than this is not covered. */
export const MAX_IGNORED_DIRECTORY_ENTRIES = 200;
export const MAX_WORKSPACE_ENTRIES = 300_000;
export const MAX_WORKSPACE_BYTES: number = 4096 * MB;
/** Larger files are restored whole, but not diffed, merged or blamed. */
export const MAX_TEXT_BYTES: number = 4 * MB;
/** How often a running prompt records that its process is alive. */
export const HEARTBEAT_INTERVAL_MS = 250;
