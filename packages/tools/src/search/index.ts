export { takeLinesWithinLimit } from "./listing.ts";
export { rankByQuery } from "./rank.ts";
export { resolveDirectoryScope, runRipgrep } from "./ripgrep.ts";
