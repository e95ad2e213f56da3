export { type Change, computeStats, type Stats } from "./stats.ts";
