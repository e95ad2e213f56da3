import { computeRequiredSizes, type Diagnosis, type ModelBudgetReport, runDoctor } from "@pilcrow/analysis/doctor";
import { parseTokens, stripControlSequences, UsageError } from "@pilcrow/core";
import { type Command, Option } from "commander";
import { EXIT_CODES } from "../exit.ts";
import { formatTable } from "../output/table.ts";
import { printJson, printOutput } from "./sessions/shared.ts";

interface DoctorFlags {
  model?: string;
  contextMode?: string;
  contextBudget?: string;
  approve?: boolean;
  window?: number;
  reserve?: number;
  history?: number;
  generation?: number;
  probe?: boolean;
  full?: boolean;
  json?: boolean;
}

const LEVEL_SYMBOLS = { ok: "✓", warning: "!", problem: "✗" };

const createTokenOption = (flags: string, description: string): Option =>
  new Option(flags, description).argParser((text) => parseTokens(text));

export function registerDoctorCommand(command: Command): void {
  command
    .option("--model <provider/id>", "the route to check (default: the one that a run would take)")
    .option("--context-mode <mode>", "the mode to check it in")
    .option("--context-budget <tokens>", "the budget to check it with")
    .addOption(createTokenOption("--window <tokens>", "try this window"))
    .addOption(createTokenOption("--reserve <tokens>", "try this reserve"))
    .addOption(
      createTokenOption("--history <tokens>", "derive both from the history to hold…").conflicts(["window", "reserve"]),
    )
    .addOption(createTokenOption("--generation <tokens>", "…and the tokens to generate"))
    .option("--probe", "send the model one small request")
    .option("--full", "check every entry, also in a store above 50 MB")
    .option("-a, --approve", "trust this project's settings")
    .option("--json", "print JSON")
    .action(async ({ history, generation, ...flags }: DoctorFlags) => {
      if (!history !== !generation) throw new UsageError("--history and --generation go together.");
      const diagnosis = await runDoctor({
        ...flags,
        ...(history && generation && computeRequiredSizes(history, generation)),
      });
      await (flags.json ? printJson(diagnosis) : printOutput(stripControlSequences(formatDiagnosis(diagnosis))));
      if (diagnosis.findings.some(({ level }) => level === "problem")) process.exitCode = EXIT_CODES.failed;
    });
}

function formatDiagnosis({ route, toSet, findings }: Diagnosis): string {
  const lines = findings.map(
    ({ level, topic, message, fix }) => `${LEVEL_SYMBOLS[level]} ${topic}: ${message}\n${fix ? `  ${fix}\n` : ""}`,
  );
  const settings = toSet && `To use these sizes, set\n${toSet.map((line) => `  ${line}\n`).join("")}`;
  return [route && formatBudgetReport(route), settings, lines.join("")].filter(Boolean).join("\n");
}

function formatBudgetReport({
  model,
  mode,
  window,
  reserve,
  threshold,
  margin,
  room,
  maxOutput,
  budget,
  keep,
  priceTier,
}: ModelBudgetReport): string {
  const rows: [string, number | undefined, string][] = [
    ["window", window, ""],
    ["reserve", reserve, ""],
    ["threshold", threshold, "window − reserve"],
    ["room at the threshold", room, `window − threshold − a margin of ${margin.toLocaleString("en-US")}`],
    ["output limit", Number.isFinite(maxOutput) ? maxOutput : undefined, "the most that the model writes"],
    ["price tier", priceTier, priceTier ? "larger requests cost more" : "one price at any size"],
    ["budget", budget, `the most that a request holds in mode ${mode}`],
    ["keep", keep, "the recent tail that a reduction leaves"],
  ];
  return formatTable(
    [model, "", ""],
    rows.map(([name, tokens, explanation]) => [name, tokens?.toLocaleString("en-US") ?? "-", explanation]),
  );
}
