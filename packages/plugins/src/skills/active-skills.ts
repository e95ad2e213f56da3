// Tracks the active skills. Each is a pinned item listed in a mark, so it survives every mode and a resume.
import { type Budget, type Draft, protectedIds, scaled, sum, type View } from "@pilcrow/core";

const MARK = "skills";
/** The maximum fractions of the budget for all active skills, and for all content that cannot be evicted. */
const SKILLS_SHARE = 0.25;
const FIXED_SHARE = 0.7;
/** A skill stays active for the request that loaded it and two more. */
export const REQUESTS_PER_LOAD = 3;

export interface ActiveSkill {
  name: string;
  item: number;
  /** The number of requests that remain before it is unpinned. */
  requests: number;
}

export type SkillStateEntries = Draft<"pin" | "mark">[];

/** Returns the active skills, least recently used first. */
export function listActiveSkills(view: View): ActiveSkill[] {
  return ((view.marks[MARK] ?? []) as ActiveSkill[]).filter(({ item }) => view.pins.includes(item));
}

/** Returns the pin and mark entries that make `targetSkills` the active skills. */
export function createSkillStateEntries(view: View, targetSkills: readonly ActiveSkill[]): SkillStateEntries {
  const before = listActiveSkills(view).map(({ item }) => item);
  const after = targetSkills.map(({ item }) => item);
  return [
    ...before.filter((item) => !after.includes(item)).map((item) => ({ type: "pin" as const, item, pinned: false })),
    ...after.filter((item) => !before.includes(item)).map((item) => ({ type: "pin" as const, item, pinned: true })),
    { type: "mark", key: MARK, value: targetSkills },
  ];
}

/** Returns the most recent `activeSkills` that fit beside a new one of `size`, or undefined if that alone does not fit. */
export function selectSkillsWithinBudget(
  view: View,
  { limit }: Budget,
  activeSkills: readonly ActiveSkill[],
  size = 0,
): ActiveSkill[] | undefined {
  const sizes = new Map<number, number>();
  for (const item of view.items) {
    const results = item.type === "step" ? item.results : [];
    for (const result of results) sizes.set(result.id, result.size);
    sizes.set(item.id, item.size - sum(results.map((result) => result.size)));
  }
  const countTokens = (ids: readonly number[]) => scaled(view, sum(ids.map((id) => sizes.get(id) ?? 0)));
  const others = protectedIds(view).difference(new Set(listActiveSkills(view).map(({ item }) => item)));
  const fixedTokens = scaled(view, view.setupSize) + countTokens([...others]);
  let remainingTokens = Math.min(limit * SKILLS_SHARE, limit * FIXED_SHARE - fixedTokens) - scaled(view, size);
  if (remainingTokens < 0) return undefined;
  const lastExcludedIndex = activeSkills.findLastIndex(({ item }) => {
    remainingTokens -= countTokens([item]);
    return remainingTokens < 0;
  });
  return activeSkills.slice(lastExcludedIndex + 1);
}
