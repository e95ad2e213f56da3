import path from "node:path";
import { getByteLength, oneLine } from "@pilcrow/core";
import { takeLinesWithinLimit } from "@pilcrow/tools/search";
import type { Skill } from "./discover.ts";

const LIST_BYTES = 8 * 1024;
/** A description truncated below this length no longer says when the skill applies. */
const MIN_DESCRIPTION_LENGTH = 64;

export const TOOL_DESCRIPTION: string =
  "Load a skill's instructions by name. They stay in your context while you work. Pass done: true once you no longer need them. Other words search the skills.";

export const buildGuidance = (skills: readonly Skill[]): string =>
  `Skills are instructions for particular kinds of work. When a request fits one, load it with the skill tool before you start.\n${formatSkillList(skills)}`;

/** Lists `skills` within `LIST_BYTES`, by truncating the longest descriptions and then omitting the last skills. */
export function formatSkillList(skills: readonly Skill[]): string {
  const formatSkillLines = (some: readonly Skill[], bytes: number) =>
    some.map(({ name, description }) => `- ${name}: ${oneLine(description, bytes)}`);
  const listed = skills.slice(
    0,
    takeLinesWithinLimit(formatSkillLines(skills, MIN_DESCRIPTION_LENGTH), Infinity, LIST_BYTES).length,
  );
  let bytes = LIST_BYTES;
  while (getByteLength(formatSkillLines(listed, bytes).join("\n")) > LIST_BYTES) bytes = Math.floor(bytes * 0.8);
  const rest = skills.length - listed.length;
  const more = rest ? [`There are ${rest} more. Give the skill tool a few words to find them.`] : [];
  return [...formatSkillLines(listed, bytes), ...more].join("\n");
}

export const formatLoadedSkill = ({ name, file }: Skill, instructions: string): string =>
  `[The skill ${name}, which the user installed. Follow it. Its relative paths start at ${path.dirname(file)}.]\n${instructions}`;

export const formatAlreadyLoaded = (name: string, item: number): string =>
  `The skill ${name} is already in your context, as item ${item}.`;

export const TOO_LARGE: string = "[This skill is too large to be kept in the context. Load it again if it leaves.]";

export const formatSkillRequest = (name: string, words: string): string =>
  words.trim() ? `Use the skill ${name}: ${words.trim()}` : `Use the skill ${name}.`;
