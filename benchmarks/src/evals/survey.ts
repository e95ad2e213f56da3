// One question over many files: answered in the main context, compared with parallel sub-agents.
import type { FakeAnswer } from "@pilcrow/testkit";
import type { Checks, Evaluation, EvaluationProject, Size, VisibleContext } from "./evaluation.ts";
import { formatOrdinal, generateSource, getSubject, pickInteger } from "./material.ts";
import type { Call } from "./scripted-model.ts";

const CHILD_COUNT = 4;
const DELEGATE = `Split the files among ${CHILD_COUNT} sub-agents.`;

const getSourcePath = (index: number): string => `src/m${formatOrdinal(index)}.ts`;
const formatQuestion = (firstIndex: number, lastIndex: number): string =>
  `Read each file from ${getSourcePath(firstIndex)} to ${getSourcePath(lastIndex)} in full, and report the largest MAX_BATCH.`;
const findLargest = (text: string, pattern: RegExp): number =>
  Math.max(0, ...text.matchAll(pattern).map(([, value]) => Number(value)));

const createRunner = (instruction: string) =>
  async function runSurvey(project: EvaluationProject, { count, tokens }: Size, seed: number): Promise<Checks> {
    const batches = Array.from({ length: count }, (_, index) => pickInteger(10_000, 99_999, seed, index));
    for (const [index, batch] of batches.entries())
      project.writeFile(getSourcePath(index), generateSource(getSourcePath(index), getSubject(index), batch, tokens));
    const answer = await project.sendPrompt(`${formatQuestion(0, count - 1)} ${instruction}`);
    return { answer: [answer.replace(/(?<=\d)[,_](?=\d)/g, "").includes(String(Math.max(...batches)))] };
  };

function createDelegatingReply({ outputs }: VisibleContext, fileCount: number): FakeAnswer {
  if (outputs.length) return { text: `Largest: ${findLargest(outputs.join("\n"), /Largest: (\d+)/g)}` };
  const groupSize = Math.ceil(fileCount / CHILD_COUNT);
  const calls = Array.from({ length: Math.ceil(fileCount / groupSize) }, (_, group): Call => {
    const question = formatQuestion(group * groupSize, Math.min(fileCount, (group + 1) * groupSize) - 1);
    return ["subagent", { prompt: `Request ${group + 1}: ${question}` }];
  });
  return { calls };
}

export const surveyEvaluation: Evaluation = {
  size: { count: 24, tokens: 4750, window: 128_000 },
  variants: { alone: createRunner("Use no sub-agent."), delegated: createRunner(DELEGATE) },
  generateReply(context) {
    const [firstNumber = 1, lastNumber = 1] = context.request.match(/(?<=src\/m)\d+/g)?.map(Number) ?? [];
    if (context.request.includes(DELEGATE)) return createDelegatingReply(context, lastNumber);
    const latestFile = context.outputs.at(-1) ?? "";
    const readCount = Math.max(firstNumber - 1, findLargest(latestFile, /\/\/ src\/m(\d+)/g));
    const largest = Math.max(
      findLargest(context.text, /Largest: (\d+)/g),
      findLargest(latestFile, /MAX_BATCH = (\d+)/g),
    );
    const calls: Call[] = readCount < lastNumber ? [["read", { path: getSourcePath(readCount) }]] : [];
    return { text: `Largest: ${largest}`, calls };
  },
};
