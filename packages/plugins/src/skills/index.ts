export { createSkillsPlugin } from "./plugin.ts";
