export { createHooksPlugin } from "./plugin.ts";
