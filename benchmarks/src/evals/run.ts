// Runs an evaluation in each mode, in temporary projects, until it completes or reaches the cost cap.
import { existsSync, mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type Model, sum } from "@pilcrow/core";
import { createSession } from "@pilcrow/sdk";
import type { Plugin, Session } from "@pilcrow/session";
import type { Checks, Evaluation, EvaluationProject, Size } from "./evaluation.ts";
import { Meter } from "./meter.ts";

/** A run with more replies than this per file, log or task is stopped as a loop. */
const TURNS_PER_ITEM = 20;

export interface Plan {
  evaluation: Evaluation;
  size: Size;
  modes: string[];
  repeats: number;
  /** US dollars, for all runs together. */
  maxCost: number;
  /** Called for each run. */
  openModel(): Promise<Model & Partial<AsyncDisposable>>;
  plugins?: Plugin[];
  onRun?(run: Run): void;
}

export interface Run {
  mode: string;
  variant: string;
  /** Missing if the cost cap ended the run. */
  checks?: Checks;
  /** Why turns ended without an answer. */
  errors: string[];
  meter: Meter;
}

class CostCapError extends Error {}

/** Runs every mode once before repeating any, so that the cost cap does not favour the first. */
export async function runEvaluation(plan: Plan): Promise<Run[]> {
  const runs: Run[] = [];
  for (let seed = 0; seed < plan.repeats; seed++) {
    for (const mode of plan.modes) {
      for (const variant of Object.keys(plan.evaluation.variants)) {
        const remainingCost = plan.maxCost - sum(runs.map(({ meter }) => meter.usage.cost));
        const run = await runOnce(plan, { mode, variant, seed, remainingCost });
        runs.push(run);
        plan.onRun?.(run);
        if (!run.checks) return runs;
      }
    }
  }
  return runs;
}

async function runOnce(
  plan: Plan,
  { mode, variant, seed, remainingCost }: { mode: string; variant: string; seed: number; remainingCost: number },
): Promise<Run> {
  const { evaluation, size, plugins } = plan;
  using tempDirectory = mkdtempDisposableSync(join(tmpdir(), "pilcrow-eval-"));
  const [home, cwd] = [join(tempDirectory.path, "home"), join(tempDirectory.path, "project")];
  for (const directory of [home, cwd]) mkdirSync(directory);
  writeFileSync(join(home, "settings.json"), JSON.stringify(evaluation.settings ?? {}));
  const run: Run = { mode, variant, errors: [], meter: new Meter() };
  const { meter } = run;
  const model = await plan.openModel();
  const info = { ...model.info, window: Math.min(size.window, model.info.window), isWindowExplicit: true };
  const customModel = meter.wrapModel({ info, complete: (...args) => model.complete(...args) });
  // Isolates the run from the user's keys, instructions, extensions and memories.
  const env = { PATH: process.env.PATH, HOME: home, PILCROW_HOME: home };
  let session: Session | undefined;
  let promptCount = 0;

  const project: EvaluationProject = {
    resolvePath: (name) => join(cwd, name),
    writeFile(name, text) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    },
    readFile: (name) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), "utf8") : ""),
    async sendPrompt(prompt) {
      if (meter.usage.cost >= remainingCost) throw new CostCapError();
      if (!session) {
        const limits = {
          maxCost: remainingCost - meter.usage.cost,
          maxTurns: TURNS_PER_ITEM * size.count - meter.requests,
        };
        session = await createSession({ cwd, env, customModel, contextMode: mode, memory: false, plugins, ...limits });
        session.subscribe(meter.handleEvent);
      }
      const { status, answer, error } = await session.prompt(`Request ${++promptCount}: ${prompt}`);
      if (status === "limit" && meter.usage.cost >= remainingCost) throw new CostCapError();
      if (error) run.errors.push(error);
      return answer;
    },
    async endSession() {
      await meter.waitForPendingRequests();
      await session?.close();
      session = undefined;
    },
  };
  try {
    run.checks = await evaluation.variants[variant]?.(project, size, seed);
  } catch (error) {
    if (!(error instanceof CostCapError)) throw error;
  } finally {
    await project.endSession();
    await model[Symbol.asyncDispose]?.();
  }
  return run;
}
