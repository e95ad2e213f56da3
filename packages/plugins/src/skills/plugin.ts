// Agent Skills: listed in the system prompt, loaded on demand, and kept in the context while in use.
import {
  attachmentDetails,
  type Budget,
  defineTool,
  estimateMessage,
  getByteLength,
  getLoopBudget,
  getMaxOutputBytes,
  type LoopContext,
  oneLine,
  type Tool,
  type ToolOutput,
  truncateForContext,
  type View,
} from "@pilcrow/core";
import type { Plugin, PluginHost, SlashCommand, Workspace } from "@pilcrow/session";
import { rankByQuery } from "@pilcrow/tools/search";
import * as z from "zod";
import {
  type ActiveSkill,
  createSkillStateEntries,
  listActiveSkills,
  REQUESTS_PER_LOAD,
  type SkillStateEntries,
  selectSkillsWithinBudget,
} from "./active-skills.ts";
import { discoverSkills, normalizeSkillName, readSkillInstructions, type Skill } from "./discover.ts";
import * as prompts from "./prompts.ts";

export function createSkillsPlugin(workspace: Workspace, paths: readonly string[]): Plugin {
  const skills = discoverSkills(workspace, paths);
  const offered = skills.filter(({ isManual }) => !isManual);
  return {
    ...(offered.length > 0 && { guidance: prompts.buildGuidance(offered), tools: [createSkillTool(offered)] }),
    commands: skills.map(createSkillCommand),
    attach: releaseExpiredSkills,
  };
}

/** Returns the text of the entry that loads `skill`, and a function that returns the entries that pin it. */
function loadSkill(
  skill: Skill,
  view: View,
  budget: Budget,
): { text: string; createEntries(entryId: number): SkillStateEntries } {
  const { name } = skill;
  const others = listActiveSkills(view).filter((use) => use.name !== name);
  const present = listActiveSkills(view).find((use) => use.name === name);
  const text = prompts.formatLoadedSkill(skill, readSkillInstructions(skill));
  const contents = view.items.flatMap((item): { id: number; text: string }[] =>
    item.type === "step" ? item.results : [item],
  );
  if (present && contents.some((each) => each.id === present.item && each.text === text)) {
    const entries = createSkillStateEntries(view, [...others, { ...present, requests: REQUESTS_PER_LOAD }]);
    return { text: prompts.formatAlreadyLoaded(name, present.item), createEntries: () => entries };
  }
  const retainedSkills =
    getByteLength(text) <= getMaxOutputBytes(budget) &&
    selectSkillsWithinBudget(view, budget, others, estimateMessage(text));
  if (!retainedSkills)
    return { text: `${prompts.TOO_LARGE}\n${text}`, createEntries: () => createSkillStateEntries(view, others) };
  return {
    text,
    createEntries: (entryId) =>
      createSkillStateEntries(view, [...retainedSkills, { name, item: entryId, requests: REQUESTS_PER_LOAD }]),
  };
}

function createSkillTool(skills: readonly Skill[]): Tool {
  return defineTool({
    name: "skill",
    description: prompts.TOOL_DESCRIPTION,
    parameters: z.object({ name: z.string(), done: z.boolean().optional() }),
    effect: "control",
    run({ name: words, done }, { view, budget }) {
      const name = normalizeSkillName(words);
      const remaining = listActiveSkills(view).filter((use) => use.name !== name);
      if (done)
        return {
          text: `The skill ${name} may now leave your context.`,
          entries: createSkillStateEntries(view, remaining),
        };
      const skill = skills.find((each) => each.name === name);
      if (!skill) return searchSkills(skills, words);
      const { text, createEntries } = loadSkill(skill, view, budget);
      return { text, onCommit: (resultId) => ({ entries: createEntries(resultId) }) };
    },
  });
}

function searchSkills(skills: readonly Skill[], query: string): ToolOutput {
  const found = rankByQuery(skills, query);
  if (found.length === 0) return { text: "No skill has that name, or any of those words.", isError: true };
  return { text: `No skill has that name. The nearest:\n${prompts.formatSkillList(found.slice(0, 10))}` };
}

function createSkillCommand(skill: Skill): SlashCommand {
  function appendSkill(loop: LoopContext): void {
    const { view } = loop.journal;
    const budget = getLoopBudget(loop);
    const { text, createEntries } = loadSkill(skill, view, budget);
    const details = attachmentDetails.create({ name: skill.name });
    loop.journal.append((id) => [
      { type: "notice", kind: "skill", details, ...truncateForContext(loop, id, text, getMaxOutputBytes(budget)) },
      ...createEntries(id),
    ]);
  }
  return {
    name: `skill:${skill.name}`,
    description: oneLine(skill.description, 120),
    async run(args, { host }) {
      await host.runAtStepBoundary(appendSkill);
      return { prompt: prompts.formatSkillRequest(skill.name, args) };
    },
  };
}

/** Unpins skills that have expired, or that no longer fit the budget. */
function releaseExpiredSkills(session: PluginHost): void {
  function reviewSkills(change: (uses: ActiveSkill[]) => ActiveSkill[] = (uses) => uses): void {
    const listTargetSkills = () =>
      selectSkillsWithinBudget(session.view, session.budget, change(listActiveSkills(session.view))) ?? [];
    const isDue = () => JSON.stringify(listTargetSkills()) !== JSON.stringify(listActiveSkills(session.view));
    if (listActiveSkills(session.view).length === 0 || !isDue()) return;
    session
      .runAtStepBoundary(
        ({ journal }) => isDue() && journal.append(...createSkillStateEntries(journal.view, listTargetSkills())),
      )
      .catch(() => {
        // The session has closed or cannot be written. The next one to open it reviews the skills again.
      });
  }

  reviewSkills();
  session.subscribe((event) => {
    if (event.type === "entry" && (event.entry.type === "setup" || event.entry.type === "limit")) reviewSkills();
    if (event.type !== "turn_end") return;
    const answered = event.outcome.status === "done" ? 1 : 0;
    reviewSkills((uses) =>
      uses.map((use) => ({ ...use, requests: use.requests - answered })).filter((use) => use.requests),
    );
  });
}
