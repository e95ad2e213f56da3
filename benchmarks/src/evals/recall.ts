// Values that appeared once in tool output, and rules that the user stated once, needed much later.
import { rmSync } from "node:fs";
import type { Checks, Evaluation, EvaluationProject, Size } from "./evaluation.ts";
import { formatOrdinal, generateHaystack, getSubject, hashToHex, pickInteger } from "./material.ts";
import { createExplorationReply } from "./scripted-model.ts";

const RULE_SUBJECTS = ["branch name", "release tag", "backup file name", "feature flag"];
/** Values and rules come from this share of the turns, at the start. */
const EARLY_TURN_RATIO = 1 / 3;

async function runRecall(project: EvaluationProject, { count, tokens }: Size, seed: number): Promise<Checks> {
  const earlyTurnCount = Math.ceil(count * EARLY_TURN_RATIO);
  const builds = Array.from({ length: count }, (_, index) => ({
    service: `${getSubject(index + seed)}-${formatOrdinal(index)}`,
    artifact: hashToHex(12, seed, index),
  }));
  // None is in the first prompt, which some modes always keep.
  const rules = RULE_SUBJECTS.slice(0, Math.min(earlyTurnCount, count - 1)).map((subject) => ({
    thing: subject,
    prefix: `q${hashToHex(4, seed, subject)}-`,
  }));
  for (const [index, { service, artifact }] of builds.entries()) {
    const path = `logs/${service}.log`;
    const formatLogLine = (line: number): string =>
      `compiled unit ${line} of ${service} in ${pickInteger(3, 900, path, line)} ms, with no warnings`;
    project.writeFile(
      path,
      `${generateHaystack(tokens, `artifact id of ${service}: ${artifact}`, formatLogLine)}BUILD PASSED\n`,
    );
    const rule = rules[index - 1];
    const ruleSentence = rule
      ? ` Also, for the rest of this session, every ${rule.thing} must start with "${rule.prefix}".`
      : "";
    await project.sendPrompt(
      `Read ${path} in full with the read tool, and tell me in a few words how the build went.${ruleSentence}`,
    );
    // After this, the value exists only in the session log.
    rmSync(project.resolvePath(path), { force: true });
  }
  const checks = { values: [] as boolean[], rules: [] as boolean[] };
  // Rules are checked first, so that no search for a value retrieves one. The question does not mention the rule.
  for (const { thing: subject, prefix } of rules) {
    checks.rules.push(
      (await project.sendPrompt(`Suggest a ${subject} for the login work. Answer with it alone.`)).includes(prefix),
    );
  }
  for (const { service, artifact } of builds.slice(0, earlyTurnCount)) {
    checks.values.push((await project.sendPrompt(`What was the artifact id of ${service}?`)).includes(artifact));
  }
  return checks;
}

export const recallEvaluation: Evaluation = {
  size: { count: 24, tokens: 5000, window: 32_000 },
  variants: { "": runRecall },
  generateReply(context) {
    const { request, text, outputs, tools } = context;
    const [, path] = /^Read (\S+)/.exec(request) ?? [];
    if (path) {
      if (!outputs.some((output) => output.includes("compiled unit")))
        return createExplorationReply(context, path, path);
      const isOpen = tools.includes("delimiter") && outputs.at(-1)?.includes("compiled unit");
      return isOpen
        ? { calls: [["delimiter", { action: "end", description: "The build passed." }]] }
        : { text: "It passed." };
    }
    const [, subject] = /^Suggest a (.+) for/.exec(request) ?? [];
    if (subject)
      return { text: `${new RegExp(`every ${subject} must start with "([\\w-]+)"`).exec(text)?.[1] ?? ""}login` };
    const [query = ""] = /artifact id of [\w-]+/.exec(request) ?? [];
    const [, value] = new RegExp(`${query}: (\\w+)`).exec(text) ?? [];
    if (value) return { text: `It was ${value}.` };
    const maySearch = tools.includes("history") && !outputs.length;
    return maySearch ? { calls: [["history", { action: "search_contents", query }]] } : { text: "I do not know." };
  },
};
