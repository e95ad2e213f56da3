import type { Command } from "commander";

/**
 * Adds arguments, options and an action to `command`. The action fails by throwing or by setting `process.exitCode`.
 * `buildCompleteProgram` returns the program with every subcommand loaded.
 */
type RegisterCommand = (command: Command, buildCompleteProgram: () => Promise<Command>) => void;

export interface Subcommand {
  name: string;
  summary: string;
  load(): Promise<RegisterCommand>;
}

/** A subcommand is loaded only when the arguments name it, to reduce start-up time. */
export const SUBCOMMANDS: Subcommand[] = [
  {
    name: "auth",
    summary: "sign in, and store, remove and show API keys",
    load: async () => (await import("./auth.ts")).registerAuthCommand,
  },
  {
    name: "migrate",
    summary: "copy your setup from Pi, Claude Code or Codex",
    load: async () => (await import("./migrate.ts")).registerMigrateCommand,
  },
  {
    name: "models",
    summary: "list models, with window and price",
    load: async () => (await import("./models.ts")).registerModelsCommand,
  },
  {
    name: "sessions",
    summary: "list, search, import, export and erase sessions",
    load: async () => (await import("./sessions.ts")).registerSessionsCommand,
  },
  {
    name: "rewind",
    summary: "take back a prompt's changes to files and conversation",
    load: async () => (await import("./rewind.ts")).registerRewindCommand,
  },
  {
    name: "diff",
    summary: "show what a session or its last prompt changed",
    load: async () => (await import("./diff.ts")).registerDiffCommand,
  },
  {
    name: "blame",
    summary: "name the session, prompt and step that wrote a line",
    load: async () => (await import("./blame.ts")).registerBlameCommand,
  },
  {
    name: "memory",
    summary: "add, list, search and remove memories",
    load: async () => (await import("./memory.ts")).registerMemoryCommand,
  },
  {
    name: "context",
    summary: "print what the model was sent at any request",
    load: async () => (await import("./context.ts")).registerContextCommand,
  },
  {
    name: "stats",
    summary: "cost, cache use and each change to the context",
    load: async () => (await import("./stats.ts")).registerStatsCommand,
  },
  {
    name: "doctor",
    summary: "check settings, credentials, sizes and the store",
    load: async () => (await import("./doctor.ts")).registerDoctorCommand,
  },
  {
    name: "replay",
    summary: "compare the context modes on recorded sessions",
    load: async () => (await import("./replay.ts")).registerReplayCommand,
  },
  {
    name: "mcp",
    summary: "add, remove and list MCP servers",
    load: async () => (await import("./mcp.ts")).registerMcpCommand,
  },
  {
    name: "install",
    summary: "install a Pi package, for its skills and prompts",
    load: async () => (await import("./packages.ts")).registerInstallCommand,
  },
  {
    name: "remove",
    summary: "remove a package",
    load: async () => (await import("./packages.ts")).registerRemoveCommand,
  },
  {
    name: "list",
    summary: "list the installed packages",
    load: async () => (await import("./packages.ts")).registerListCommand,
  },
  {
    name: "acp",
    summary: "serve an editor over the Agent Client Protocol",
    load: async () => (await import("./acp.ts")).registerAcpCommand,
  },
  {
    name: "completion",
    summary: "print a completion script for bash, zsh or fish",
    load: async () => (await import("./completion.ts")).registerCompletionCommand,
  },
  {
    name: "demo",
    summary: "watch the context modes at work, on a scripted model",
    load: async () => (await import("./demo.ts")).registerDemoCommand,
  },
  {
    name: "help",
    summary: "show the help of a command",
    load: async () => (await import("./help.ts")).registerHelpCommand,
  },
];
