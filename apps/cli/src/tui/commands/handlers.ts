export * from "./context-breakdown.ts";
export * from "./general.ts";
export * from "./models.ts";
export * from "./sessions.ts";
export * from "./settings.ts";
