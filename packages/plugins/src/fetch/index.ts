export { createFetchPlugin } from "./plugin.ts";
