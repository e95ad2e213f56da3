// The flags that scripts written for Pi pass: those that select resources, its short forms, and those it alone has.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { UsageError } from "@pilcrow/core";
import type { SessionOptions } from "@pilcrow/session";
import { type Command, Option } from "commander";

/** A negated flag such as `--no-skills` sets its field to false. */
export interface PiFlags {
  apiKey?: string;
  models?: string;
  sessionId?: string;
  excludeTools?: string;
  builtinTools?: boolean;
  extensions?: boolean;
  mcp?: boolean;
  skills?: boolean;
  promptTemplates?: boolean;
  contextFiles?: boolean;
  skill?: string[];
  promptTemplate?: string[];
  listModels?: string | true;
}

/** Commander would parse these as `-n` with a name, or as two flags. */
const SHORT_FLAGS: ReadonlyMap<string, string> = new Map([
  ["-nt", "--no-tools"],
  ["-nbt", "--no-builtin-tools"],
  ["-xt", "--exclude-tools"],
  ["-ne", "--no-extensions"],
  ["-ns", "--no-skills"],
  ["-np", "--no-prompt-templates"],
  ["-nc", "--no-context-files"],
  ["-na", "--no-approve"],
]);

const THEME_REPLACEMENT = "Pilcrow uses the terminal's own colours. Set NO_COLOR=1 to disable them.";
const REPLACEMENTS: Record<string, string> = {
  "--session-dir <directory>": "Sessions are stored in one database. Set PILCROW_HOME to the directory for it.",
  "--agent-dir <directory>": "Set PILCROW_HOME to the directory instead.",
  "--export <file>": "Run `pilcrow sessions import FILE`, and then `pilcrow sessions export SESSION -o report.html`.",
  "--theme <path>": THEME_REPLACEMENT,
  "--use-theme <name>": THEME_REPLACEMENT,
};
const COMMAND_REPLACEMENTS: ReadonlyMap<string, string> = new Map([
  ["uninstall", "Use `pilcrow remove`."],
  ["update", "`pilcrow install` updates the packages."],
  ["config", "Edit the `packages`, `skills` and `prompts` settings."],
]);
/** Each of these selects what Pilcrow always does. */
const REDUNDANT_FLAGS = ["--no-themes", "--offline", "--verbose"];

/** Returns `args` with Pi's multi-letter short flags replaced by their long forms, up to `--`. */
export function expandShortFlags(args: readonly string[]): string[] {
  const endIndex = args.includes("--") ? args.indexOf("--") : args.length;
  return args.map((arg, index) => (index < endIndex ? (SHORT_FLAGS.get(arg) ?? arg) : arg));
}

export function definePiFlags(program: Command): Command {
  const collectPaths = (path: string, previousPaths: string[] = []): string[] => {
    if (!existsSync(path)) throw new UsageError(`${path} does not exist.`);
    return [...previousPaths, resolve(path)];
  };
  program
    .optionsGroup("Model:")
    .option("--models <patterns>", "the models to cycle through, like sonnet:high,openai/gpt-*")
    .option("--api-key <key>", "the key for --model or --base-url, in this run")
    .optionsGroup("Session:")
    .option("--session-id <name>", "continue this project's session of that name, or create it")
    .optionsGroup("Tools:")
    .option("--exclude-tools <list>", "remove tools, by name or pattern (-xt)")
    .option("--no-builtin-tools", "offer only the tools of plugins, extensions and servers (-nbt)")
    .option("--no-approve", "do not trust this project in this run (-na)")
    .optionsGroup("Resources:")
    .option("--skill <path>", "load a skill or a directory of them (repeatable)", collectPaths)
    .option("--prompt-template <path>", "load a template or a directory of them (repeatable)", collectPaths)
    .option("--no-skills", "load no skill but those of --skill (-ns)")
    .option("--no-prompt-templates", "load no template but those of --prompt-template (-np)")
    .option("--no-extensions", "load no extension but those of -e (-ne)")
    .option("--no-context-files", "read no AGENTS.md or CLAUDE.md (-nc)")
    .option("--no-mcp", "connect to no MCP server")
    .optionsGroup("Other:");
  const addHiddenOption = (option: Option): Command => program.addOption(option.hideHelp());
  addHiddenOption(new Option("--list-models [search]"));
  for (const flag of REDUNDANT_FLAGS) addHiddenOption(new Option(flag));
  for (const [usage, replacement] of Object.entries(REPLACEMENTS)) {
    const option = new Option(usage);
    addHiddenOption(option.argParser(() => rejectFlag(`${option.long}`, replacement)));
  }
  return addHiddenOption(
    new Option("--tui-mode <mode>").argParser((mode) =>
      mode === "regular" ? mode : rejectFlag(`--tui-mode ${mode}`, "Omit it: Pilcrow prints to the scrollback."),
    ),
  );
}

/** Throws if `firstArg` is a subcommand of Pi's that would otherwise be sent to the model as a prompt. */
export function rejectPiCommand(firstArg: string = ""): void {
  const replacement = COMMAND_REPLACEMENTS.get(firstArg);
  if (replacement) rejectFlag(`pilcrow ${firstArg}`, replacement);
}

function rejectFlag(flag: string, replacement: string): never {
  throw new UsageError(`${flag} is not supported. ${replacement}`);
}

const splitList = (list: string | undefined): string[] | undefined => list?.split(/[\s,]+/).filter(Boolean);

/** Returns `options` with the effect of `flags` added. */
export function applyPiFlags(flags: PiFlags, options: SessionOptions): SessionOptions {
  const { model, baseUrl, tools } = options;
  if (flags.apiKey !== undefined && !model && !baseUrl) throw new UsageError("--api-key needs --model or --base-url.");
  const removals = splitList(flags.excludeTools)?.map((name) => `-${name}`);
  const { extensions, skills, promptTemplates: prompts, mcp, contextFiles: instructions, builtinTools } = flags;
  return {
    ...options,
    models: splitList(flags.models),
    keyOverride: flags.apiKey === undefined ? undefined : { key: flags.apiKey, model: baseUrl ? undefined : model },
    // An empty list already offers no tool, and removals alone would be applied to the default selection.
    tools: removals?.length && tools?.length !== 0 ? [...(tools ?? []), ...removals] : tools,
    skillPaths: flags.skill,
    templatePaths: flags.promptTemplate,
    discovery: { extensions, skills, prompts, mcp, instructions, builtinTools },
  };
}
