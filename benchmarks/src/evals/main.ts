import { parseArgs } from "node:util";
import { describeIssues, formatCount, formatTokens, getErrorMessage, PilcrowError, UsageError } from "@pilcrow/core";
import { createBuiltInStrategies } from "@pilcrow/strategies";
import * as z from "zod";
import { inventoryEvaluation } from "./inventory.ts";
import { marathonEvaluation } from "./marathon.ts";
import { limitOutput, openScriptedModel, resolveConfiguredModel } from "./models.ts";
import { recallEvaluation } from "./recall.ts";
import { formatProgress, formatReport } from "./report.ts";
import { runEvaluation } from "./run.ts";
import { surveyEvaluation } from "./survey.ts";

const USAGE = `usage: pnpm eval inventory|recall|marathon|survey [options]
  --model <provider/id>   default: your default model
  --base-url <url>        an OpenAI-compatible server
  --scripted              a scripted model, which shows mechanics and cost but not skill
  --local                 the small model of test:real, on llama.cpp
  --modes <list>          default: auto,compact,window,graph
  --repeats <count>       default: 1
  --max-cost <dollars>    for all runs together; default: 10, and none with --scripted
  --count <count>         files, logs or tasks
  --tokens <count>        the size of each
  --window <tokens>       the context window to work in`;

const EVALUATIONS = {
  inventory: inventoryEvaluation,
  recall: recallEvaluation,
  marathon: marathonEvaluation,
  survey: surveyEvaluation,
};
const SCRIPTED_SUMMARY_MS = 1000;
const LOCAL_MAX_OUTPUT_TOKENS = 96;

const createIntegerSchema = (min: number, max: number) => z.coerce.number().int().min(min).max(max);
const valueFlagsSchema = z.object({
  model: z.string().optional(),
  "base-url": z.url().optional(),
  modes: z
    .string()
    .default("auto,compact,window,graph")
    .transform((list) => list.toLowerCase().split(/[\s,]+/))
    .pipe(z.array(z.enum(createBuiltInStrategies().map(({ name }) => name)))),
  repeats: createIntegerSchema(1, 100).default(1),
  "max-cost": z.coerce.number().positive().optional(),
  count: createIntegerSchema(2, 10_000).optional(),
  tokens: createIntegerSchema(50, 100_000).optional(),
  window: createIntegerSchema(2048, 10_000_000).optional(),
});
const flagsSchema = valueFlagsSchema.extend({
  evaluation: z.enum(["inventory", "recall", "marathon", "survey"]),
  scripted: z.boolean().optional(),
  local: z.boolean().optional(),
});

function readFlags(): z.infer<typeof flagsSchema> {
  const strings = Object.fromEntries(
    Object.keys(valueFlagsSchema.shape).map((name) => [name, { type: "string" as const }]),
  );
  try {
    const options = { ...strings, scripted: { type: "boolean" }, local: { type: "boolean" } } as const;
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    return flagsSchema.parse({ ...values, evaluation: positionals.join(" ") });
  } catch (error) {
    throw new UsageError(`${error instanceof z.ZodError ? describeIssues(error) : getErrorMessage(error)}\n${USAGE}`);
  }
}

async function main(): Promise<void> {
  const flags = readFlags();
  const { scripted, local, modes, repeats } = flags;
  if ([scripted, local, flags.model ?? flags["base-url"]].filter(Boolean).length > 1) {
    throw new UsageError("Use only one of --scripted, --local and --model or --base-url.");
  }
  const evaluation = EVALUATIONS[flags.evaluation];
  const {
    count = evaluation.size.count,
    tokens = evaluation.size.tokens,
    window: requestedWindow = evaluation.size.window,
  } = flags;
  await using server = local
    ? await (await import("../../../scripts/local-model.ts")).startLocalModel({ window: flags.window })
    : undefined;
  const openRealModel = async () => {
    const model = await resolveConfiguredModel(flags.model, server?.url ?? flags["base-url"]);
    return server ? limitOutput(model, LOCAL_MAX_OUTPUT_TOKENS) : model;
  };
  const info = scripted ? undefined : (await openRealModel()).info;
  if (info && !info.prices.input && !info.prices.output)
    console.error(`${info.ref} has no prices, so no cost cap can stop it.`);
  const size = { count, tokens, window: Math.min(requestedWindow, info?.window ?? Infinity) };
  const runs = await runEvaluation({
    evaluation,
    size,
    modes,
    repeats,
    maxCost: flags["max-cost"] ?? (scripted ? Infinity : 10),
    openModel: scripted ? () => openScriptedModel(evaluation, size.window, SCRIPTED_SUMMARY_MS) : openRealModel,
    onRun: (run) => console.error(formatProgress(run)),
  });
  const sizes = `${count} × ${formatTokens(tokens)} tokens, a ${formatTokens(size.window)} window, ${formatCount(repeats, "repeat")}`;
  console.log(
    `${flags.evaluation} on ${info?.ref ?? "the scripted model"}: ${sizes}\n\n${formatReport(runs, size.window)}`,
  );
  if (runs.some(({ checks }) => !checks)) process.exitCode = 3;
}

await main().catch((error) => {
  if (!(error instanceof PilcrowError || error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exitCode = error instanceof UsageError ? 2 : 1;
});
