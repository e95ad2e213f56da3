import { isatty } from "node:tty";
import { UsageError } from "@pilcrow/core";
import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { forwardLeadingFlags } from "./commands/leading-flags.ts";
import { SUBCOMMANDS } from "./commands/subcommands.ts";
import { defineFlags, type Flags } from "./flags.ts";
import { runHeadless } from "./headless/run.ts";
import { definePiFlags, rejectPiCommand } from "./pi/flags.ts";

const DASH_HINT = "Put -- before a prompt that starts with a dash.\n";

/** Builds the command-line parser. Only the subcommands named in `words` are loaded. */
export async function buildProgram(args: readonly string[]): Promise<Command> {
  const program = new Command("pilcrow")
    .description(manifest.description)
    .argument("[prompts...]", "prompts to run in turn; @file attaches a file")
    .exitOverride()
    .enablePositionalOptions()
    .configureOutput({
      outputError: (text, write) => write(/^error: unknown option '-[^']*\s/.test(text) ? text + DASH_HINT : text),
    })
    .action(runAgent);
  definePiFlags(defineFlags(program)).version(manifest.version, "-v, --version");
  // After -p, a prompt may be the name of a subcommand.
  const printFlagIndex = args.findIndex((arg) => arg === "-p" || arg === "--print");
  const candidates = printFlagIndex < 0 ? args : args.slice(0, printFlagIndex);
  for (const { name, summary, load } of SUBCOMMANDS) {
    if (printFlagIndex >= 0 && !candidates.includes(name)) continue;
    const command = program.command(name).description(summary).hook("preAction", forwardLeadingFlags);
    if (!candidates.includes(name)) continue;
    const registerCommand = await load();
    registerCommand(command, () => buildProgram(SUBCOMMANDS.map((subcommand) => subcommand.name)));
  }
  return program;
}

async function runAgent(args: string[], flags: Flags): Promise<void> {
  if (flags.provider && !flags.model) throw new UsageError("--provider needs --model.");
  if (!flags.print) rejectPiCommand(args[0]);
  if (flags.listModels) {
    const modelsArgs = ["models", "--", ...(flags.listModels === true ? [] : [flags.listModels])];
    await (await buildProgram(modelsArgs)).parseAsync(modelsArgs, { from: "user" });
    return;
  }
  if (flags.mode === "rpc") {
    process.exitCode = await (await import("./pi/rpc-server.ts")).runRpcServer(args, flags);
    return;
  }
  const isHeadless = flags.print || flags.outputSchema || (flags.mode ?? "text") !== "text" || !isatty(0) || !isatty(1);
  if (!isHeadless) await (await import("./tui/yoga.ts")).loadLayoutEngine();
  const runFrontEnd = isHeadless ? runHeadless : (await import("./tui/run-interactive.ts")).runInteractive;
  process.exitCode = await runFrontEnd(args, flags);
}
