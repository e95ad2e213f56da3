export { createSubagentsPlugin } from "./plugin.ts";
export { stripChildPreamble } from "./prompts.ts";
