// The flags of a run, interactive or headless.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { THINKING_LEVELS, type ThinkingLevel } from "@pilcrow/providers";
import { attachFile, type SessionOptions } from "@pilcrow/session";
import { PERMISSION_MODES, type PermissionMode, RULE_EXAMPLES, RULE_PATTERN, resolvePath } from "@pilcrow/tools";
import { type Command, InvalidArgumentError, Option } from "commander";
import { applyPiFlags, type PiFlags } from "./pi/flags.ts";

export interface Flags extends PiFlags {
  print?: boolean;
  mode?: "text" | "json" | "pi-json" | "rpc";
  quiet?: boolean;
  model?: string;
  provider?: string;
  baseUrl?: string;
  thinking?: ThinkingLevel;
  contextMode?: string;
  contextBudget?: string;
  continue?: boolean;
  resume?: boolean;
  /** False with `--no-session`. */
  session?: string | false;
  fork?: string;
  /** False with `--no-memory`. */
  memory?: boolean;
  name?: string;
  /** False with `--no-tools`. */
  tools?: string | false;
  systemPrompt?: string;
  appendSystemPrompt?: string[];
  permissions?: PermissionMode;
  addDir?: string[];
  allow?: string[];
  /** False with `--no-sandbox`. */
  sandbox?: boolean;
  extension?: string[];
  approve?: boolean;
  plan?: boolean;
  until?: string;
  untilAttempts?: number;
  outputSchema?: string;
  maxTurns?: number;
  maxCost?: number;
  timeout?: number;
}

const PATH_PATTERN = /^(?:[.~]*\/\S+|\S+\.(?:md|txt))$/i;
const SECONDS_PER_UNIT = { s: 1, m: 60, h: 3600 };
/** 24 days, just below the maximum delay of `setTimeout`. */
const MAX_SECONDS = 24 * 24 * 3600;

function parsePositiveNumber(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a number above 0.");
}

export function parsePositiveInteger(text: string): number {
  if (Number.isSafeInteger(Number(text)) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a whole number above 0.");
}

export function parseSeconds(text: string): number {
  const [, amount, unit = "s"] = /^(\d+(?:\.\d+)?)([smh])?$/.exec(text.toLowerCase()) ?? [];
  const value = Number(amount) * SECONDS_PER_UNIT[unit as keyof typeof SECONDS_PER_UNIT];
  if (value > 0 && value <= MAX_SECONDS) return value;
  throw new InvalidArgumentError("Give seconds, or a time like 90s, 20m or 2h, of at most 24 days.");
}

export const collectValues = (value: string, previousValues: string[] = []): string[] => [...previousValues, value];

function collectDirectory(text: string, previousValues?: string[]): string[] {
  const directory = resolvePath(".", text);
  if (text && statSync(directory, { throwIfNoEntry: false })?.isDirectory())
    return collectValues(directory, previousValues);
  throw new InvalidArgumentError("Give an existing directory.");
}

function collectRule(rule: string, previousValues?: string[]): string[] {
  if (RULE_PATTERN.test(rule)) return collectValues(rule, previousValues);
  throw new InvalidArgumentError(`Give a rule like ${RULE_EXAMPLES}.`);
}

export function defineFlags(program: Command): Command {
  return program
    .optionsGroup("Model:")
    .option("--model <provider/id>", "the model, or part of its name; `pilcrow models` lists them")
    .addOption(new Option("--provider <name>", "the provider of --model").hideHelp())
    .option("--base-url <url>", "an OpenAI-compatible server, such as http://localhost:8080/v1")
    .addOption(new Option("--thinking <level>", "how much the model reasons").choices(THINKING_LEVELS))
    .optionsGroup("Context:")
    .option("--context-mode <mode>", "auto, compact, window, graph or off")
    .option("--context-budget <tokens>", "the most a request may hold: 80000, 80k or 45%")
    .option("--system-prompt <text|file>", "replace the system prompt")
    .option("--append-system-prompt <text|file>", "add to the system prompt (repeatable)", collectValues)
    .optionsGroup("Session:")
    .option("-c, --continue", "continue this project's latest session")
    .option("-r, --resume", "pick a session to continue")
    .option("--session <id|file>", "continue a session, or import a transcript and continue it")
    .option("--fork <id|file>", "continue a copy of a session or transcript")
    .option("--no-session", "store nothing")
    .option("--no-memory", "recall nothing from other sessions, and learn nothing from this one")
    .option("-n, --name <name>", "name the session")
    .optionsGroup("Tools:")
    .option("-t, --tools <list>", "the tools to offer, like read,grep, or -bash to remove one")
    .option("--no-tools", "offer no tool that touches the project (-nt)")
    .addOption(new Option("--permissions <mode>", "default: ask, and auto when headless").choices(PERMISSION_MODES))
    .option("--add-dir <directory>", "make another directory writable (repeatable)", collectDirectory)
    .option("--allow <rule>", "add a rule for this run, like net:example.com (repeatable)", collectRule)
    .option("--no-sandbox", "run commands with all your rights")
    .option("-e, --extension <file>", "load an extension (repeatable)", collectValues)
    .option("-a, --approve", "trust this project's settings, extensions and servers for this run")
    .optionsGroup("Finishing:")
    .option("--plan", "investigate read-only, and end with a plan to accept")
    .option("--until <command>", "finish only when this check passes")
    .option("--until-attempts <count>", "give up after this many failed checks (default: 5)", parsePositiveInteger)
    .option("--output-schema <file>", "print one JSON value that fits this JSON Schema; implies -p")
    .optionsGroup("Headless:")
    .option("-p, --print", "run the prompts in turn, print the answers and exit")
    .addOption(
      new Option("--mode <format>", "all but text print JSON lines, and imply -p").choices([
        "text",
        "json",
        "pi-json",
        "rpc",
      ]),
    )
    .option("-q, --quiet", "print no progress")
    .option("--max-turns <count>", "stop after this many model replies", parsePositiveInteger)
    .option("--max-cost <dollars>", "stop once this much is spent", parsePositiveNumber)
    .option("--timeout <time>", "stop after this long: 90, 20m, 2h", parseSeconds)
    .optionsGroup("Other:");
}

export function toSessionOptions(flags: Flags): SessionOptions {
  const { model, provider, session, tools, systemPrompt, appendSystemPrompt } = flags;
  return applyPiFlags(flags, {
    ...flags,
    models: undefined,
    model: provider && model && !model.startsWith(`${provider}/`) ? `${provider}/${model}` : model,
    session: session === false ? undefined : session,
    extensions: flags.extension?.map((file) => resolve(file)),
    addDirs: flags.addDir,
    ephemeral: session === false,
    tools: tools === undefined ? undefined : (tools || "").split(/[\s,]+/).filter(Boolean),
    systemPrompt: systemPrompt && resolveTextOrFile(systemPrompt),
    appendSystemPrompt: appendSystemPrompt?.map(resolveTextOrFile).join("\n\n"),
  });
}

function resolveTextOrFile(value: string): string {
  const mayBePath = value.length < 255 && !value.includes("\n");
  const isFile = mayBePath && statSync(value, { throwIfNoEntry: false })?.isFile();
  // A value that looks like a path is read as a file, so a missing file is an error and not the prompt text.
  return isFile || PATH_PATTERN.test(value) ? (attachFile(".", value).text ?? value) : value;
}
