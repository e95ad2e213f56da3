export const MB: number = 1024 * 1024;

export const MAX_PAGE_LINES = 2000;
export const MAX_EDIT_BYTES: number = 256 * MB;
/** `read` hashes a file up to this size. `write` does not replace a larger one, which cannot be read in full. */
export const MAX_TRACKED_FILE_BYTES: number = 8 * MB;
/** 5 MB as base64, and 2,000 pixels a side: the maximum that every large provider accepts in a request with many images. */
export const MAX_IMAGE_BYTES: number = 3.75 * MB;
export const MAX_IMAGE_SIDE = 2000;
/** The largest image that is downscaled. */
export const MAX_SOURCE_IMAGE_BYTES: number = 64 * MB;

export const DEFAULT_TIMEOUT_SECONDS = 300;
export const DEFAULT_WAIT_SECONDS = 60;
export const MAX_TIMEOUT_SECONDS: number = 24 * 3600;

export const SEARCH_TIMEOUT_SECONDS = 60;
export const DEFAULT_MATCH_LIMIT = 100;
export const DEFAULT_FILE_LIMIT = 1000;
export const DEFAULT_ENTRY_LIMIT = 500;
