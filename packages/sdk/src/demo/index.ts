export { TASK } from "./project.ts";
export { DEMO_MODEL, runDemo } from "./run-demo.ts";
