export { createTemplatesPlugin } from "./plugin.ts";
