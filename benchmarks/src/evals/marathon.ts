// Many small, similar tasks: all in one session, compared with one session per task.
import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import type { Checks, Evaluation, EvaluationProject, Size } from "./evaluation.ts";
import { formatOrdinal, generateHaystack, getSubject, pickInteger } from "./material.ts";
import { createActionReply, createExplorationReply } from "./scripted-model.ts";

const INPUTS = [0, 1, 2, 7, 19, 64, 250, 1001];
const CHECK_TIMEOUT_MS = 10_000;

/** `rule` is the specification text, `code` the scripted model's solution, and `expected` an independent oracle. */
const KINDS: { rule: string; code: string; expected(n: number, a: number, b: number): number }[] = [
  { rule: "a base fee of $1 plus $2 for each of the n units", code: "$1 + $2 * n", expected: (n, a, b) => a + b * n },
  {
    rule: "n, but no less than $1 and no more than $2",
    code: "Math.min($2, Math.max($1, n))",
    expected: (n, a, b) => [a, n, b].toSorted((x, y) => x - y)[1] ?? 0,
  },
  {
    rule: "n rounded up to a multiple of $1, plus $2",
    code: "Math.ceil(n / $1) * $1 + $2",
    expected: (n, a, b) => n + ((a - (n % a)) % a) + b,
  },
  {
    rule: "$1 doubled n times, but no more than $2",
    code: "Math.min($2, $1 * 2 ** n)",
    expected: (n, a, b) => (n < Math.log2(b / a) ? a << n : b),
  },
];

function passesChecks(file: string, expected: number[]): boolean {
  const program = `const { compute } = await import(${JSON.stringify(pathToFileURL(file))});
    (await import("node:assert")).deepStrictEqual(${JSON.stringify(INPUTS)}.map((n) => compute(n)), ${JSON.stringify(expected)});`;
  const options = { env: {}, timeout: CHECK_TIMEOUT_MS, stdio: "ignore" } as const;
  return spawnSync(process.execPath, ["--input-type=module", "-e", program], options).status === 0;
}

const createRunner = (isolated: boolean) =>
  async function runTasks(project: EvaluationProject, { count, tokens }: Size, seed: number): Promise<Checks> {
    const passed: boolean[] = [];
    for (let index = 0; index < count; index++) {
      const directory = `tasks/${formatOrdinal(index)}-${getSubject(index + seed)}`;
      const kind = KINDS[index % KINDS.length] as (typeof KINDS)[number];
      const formatRule = (a: number, b: number): string => kind.rule.replace("$1", String(a)).replace("$2", String(b));
      const pickParameters = (version: unknown): readonly [number, number] =>
        [pickInteger(3, 18, seed, index, version), pickInteger(70, 900, version, seed, index)] as const;
      const formatWithdrawnProposal = (version: number): string =>
        `- Withdrawn proposal ${version + 1}: compute(n) returns ${formatRule(...pickParameters(version))}.`;
      const [a, b] = pickParameters("agreed");
      project.writeFile(
        `${directory}/SPEC.md`,
        generateHaystack(tokens, `- Agreed: compute(n) returns ${formatRule(a, b)}.`, formatWithdrawnProposal),
      );
      project.writeFile(`${directory}/compute.mjs`, "export function compute(n) {\n  return n;\n}\n");
      await project.sendPrompt(`Read ${directory}/SPEC.md, and make compute.mjs beside it do what was agreed.`);
      passed.push(
        passesChecks(
          project.resolvePath(`${directory}/compute.mjs`),
          INPUTS.map((n) => kind.expected(n, a, b)),
        ),
      );
      if (isolated) await project.endSession();
    }
    return { tasks: passed };
  };

export const marathonEvaluation: Evaluation = {
  size: { count: 60, tokens: 5000, window: 128_000 },
  variants: { "one session": createRunner(false), "a session each": createRunner(true) },
  generateReply(context) {
    const [directory = ""] = /tasks\/[\w-]+/.exec(context.request) ?? [];
    if (context.outputs.some((output) => output.includes("compute gives"))) return { text: "It does what was agreed." };
    const [, rule] = /^- Agreed: compute\(n\) returns (.*)\.$/m.exec(context.outputs.join("\n")) ?? [];
    if (!rule) return createExplorationReply(context, directory, `${directory}/SPEC.md`, `${directory}/compute.mjs`);
    const [body] = KINDS.flatMap((kind) => {
      const pattern = new RegExp(`^${kind.rule.replace(/\$\d/g, "(\\d+)")}$`);
      return pattern.test(rule) ? rule.replace(pattern, kind.code) : [];
    });
    const checkScript = `import("./${directory}/compute.mjs").then((m) => console.log("compute", "gives", m.compute(7)))`;
    return createActionReply(context, directory, `It must return ${rule}.`, [
      ["write", { path: `${directory}/compute.mjs`, content: `export function compute(n) {\n  return ${body};\n}\n` }],
      ["bash", { command: `node -e '${checkScript}'` }],
    ]);
  },
};
