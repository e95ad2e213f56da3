export { createOutputSchemaPlugin } from "./output-schema.ts";
export { createUntilPlugin } from "./until.ts";
