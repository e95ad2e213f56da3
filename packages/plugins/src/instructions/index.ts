export { createNestedInstructionsPlugin } from "./plugin.ts";
