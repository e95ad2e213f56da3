export { createPlanPlugin } from "./plugin.ts";
