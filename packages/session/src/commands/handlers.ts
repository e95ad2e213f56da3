export * from "./context-commands.ts";
export * from "./item-commands.ts";
export * from "./session-commands.ts";
export * from "./text-commands.ts";
