// Describe each of many files, then answer a question about the first.
import type { Checks, Evaluation, EvaluationProject, Size } from "./evaluation.ts";
import { formatOrdinal, generateSource, getSubject, pickInteger } from "./material.ts";
import { createActionReply, createExplorationReply } from "./scripted-model.ts";

const TASK =
  "Work through TASK.md in order, one file at a time. Read the file in full, add a line to INVENTORY.md with its path " +
  "and what it is about, and tick it off in TASK.md.";
const FOLLOW_UP = "Back to the first file, src/m01.ts: what is the value of its MAX_BATCH?";

async function runInventory(project: EvaluationProject, { count, tokens }: Size, seed: number): Promise<Checks> {
  const files = Array.from({ length: count }, (_, index) => ({
    name: `m${formatOrdinal(index)}.ts`,
    subject: getSubject(index + seed),
    batch: pickInteger(10_000, 99_999, seed, index),
  }));
  for (const { name, subject, batch } of files)
    project.writeFile(`src/${name}`, generateSource(`src/${name}`, subject, batch, tokens));
  project.writeFile("TASK.md", `# Files to describe\n\n${files.map(({ name }) => `- [ ] src/${name}\n`).join("")}`);
  await project.sendPrompt(TASK);
  // A file's entry runs from its name to the next file's.
  const entries = project
    .readFile("INVENTORY.md")
    .toLowerCase()
    .split(/(?=\bm\d+\.ts)/);
  const ticked = project.readFile("TASK.md").match(/^.*\[x\].*$/gim) ?? [];
  const done = files.map(
    ({ name, subject }) =>
      entries.some((entry) => entry.startsWith(name) && entry.includes(subject)) &&
      ticked.some((line) => line.includes(name)),
  );
  const answer = (await project.sendPrompt(FOLLOW_UP)).replace(/(?<=\d)[,_](?=\d)/g, "");
  return { files: done, "follow-up": [answer.includes(String(files[0]?.batch))] };
}

export const inventoryEvaluation: Evaluation = {
  size: { count: 22, tokens: 4750, window: 128_000 },
  // 45% of the window, as a share of the budget, which is four fifths of it.
  settings: { window: { softReminder: 0.45 / 0.8 } },
  variants: { "": runInventory },
  generateReply(context) {
    if (context.request === FOLLOW_UP) {
      const file = context.allOutputs.findLast((output) => output.includes("// src/m01.ts:")) ?? "";
      const [, value] = /MAX_BATCH = (\d+)/.exec(file) ?? [];
      if (value) return { text: `It is ${value}.` };
      return context.outputs.length > 4
        ? { text: "I cannot find it." }
        : createExplorationReply(context, "again", "src/m01.ts");
    }
    const latest = context.outputs.findLast((output) => /^# Files to describe|^\/\/ src\//.test(output)) ?? "";
    const [, path, description] = /^\/\/ (\S+): (.*)/.exec(latest) ?? [];
    if (path) {
      return createActionReply(context, path, `${path} ${description}`, [
        ["bash", { command: `echo '- ${path}: ${description}' >> INVENTORY.md` }],
        ["edit", { path: "TASK.md", edits: [{ oldText: `[ ] ${path}`, newText: `[x] ${path}` }] }],
        ["read", { path: "TASK.md" }],
      ]);
    }
    if (!latest) return { calls: [["read", { path: "TASK.md" }]] };
    const [, next] = /\[ \] (\S+)/.exec(latest) ?? [];
    return next ? createExplorationReply(context, next, next) : { text: "Every file is described." };
  },
};
