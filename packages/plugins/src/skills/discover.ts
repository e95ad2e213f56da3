import { readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { getErrorMessage, oneLine, UsageError } from "@pilcrow/core";
import type { Workspace } from "@pilcrow/session";
import { isResourceDisabled } from "@pilcrow/session";
import * as z from "zod";
import { readDocument } from "../templates/document.ts";

export interface Skill {
  name: string;
  description: string;
  file: string;
  /** Only the user may load it. */
  isManual: boolean;
}

const MAX_DIRECTORIES = 10_000;
const MAX_DESCRIPTION_BYTES = 3 * 1024;

const fieldsSchema = z.object({
  name: z.string().trim().max(64).nullish(),
  description: z.string("a skill needs one, in its front matter").trim().min(1, "a skill needs one"),
  "disable-model-invocation": z.string().nullish(),
});

/** Returns the skills sorted by name. Of two with one name, the later path takes precedence. An invalid one is skipped with a warning. */
export function discoverSkills(workspace: Workspace, paths: readonly string[]): Skill[] {
  const { warn } = workspace;
  const skills = new Map<string, Skill>();
  const seen = new Set<string>();

  /** True for a path that the user named. Any other Markdown file may be a README instead of a skill. */
  const isGiven = (file: string) => isSkillFile(path.basename(file)) || paths.includes(file);

  function visitPath(skillPath: string): void {
    try {
      const real = realpathSync(skillPath);
      if (seen.has(real) || seen.size > MAX_DIRECTORIES) return;
      if (seen.add(real).size > MAX_DIRECTORIES)
        throw new UsageError(`${skillPath}: past the limit of ${MAX_DIRECTORIES} directories`);
      if (statSync(real).isDirectory()) visitDirectory(skillPath);
      else if (!isResourceDisabled(workspace, "skills", skillPath) && (isGiven(skillPath) || hasDescription(skillPath)))
        addSkill(readSkill(skillPath));
    } catch (error) {
      warn(`Skipped a skill. ${getErrorMessage(error)}`);
    }
  }

  function visitDirectory(directory: string): void {
    const entries = readdirSync(directory, { withFileTypes: true });
    const own = entries.find(({ name }) => isSkillFile(name));
    const below = entries.filter(({ name }) => !name.startsWith(".") && name !== "node_modules");
    for (const { name } of own ? [own] : below) {
      const skillPath = path.join(directory, name);
      const isLoose = /\.md$/i.test(name) && paths.includes(directory);
      if (own || isLoose || statSync(skillPath, { throwIfNoEntry: false })?.isDirectory()) visitPath(skillPath);
    }
  }

  function addSkill(skill: Skill): void {
    const other = skills.get(skill.name);
    if (other) warn(`Two skills are called ${skill.name}. Using ${skill.file}, and not ${other.file}.`);
    skills.set(skill.name, skill);
  }

  for (const skillPath of paths) visitPath(skillPath);
  return [...skills.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

const isSkillFile = (name: string) => name.toLowerCase() === "skill.md";
const hasDescription = (file: string) => "description" in readDocument(file, z.looseObject({})).fields;

function readSkill(file: string): Skill {
  const { fields } = readDocument(file, fieldsSchema);
  const { name: stem, dir } = path.parse(file);
  return {
    name: normalizeSkillName(fields.name || (stem.toLowerCase() === "skill" ? path.basename(dir) : stem)),
    description: oneLine(fields.description, MAX_DESCRIPTION_BYTES),
    file,
    isManual: /^(true|yes|on)$/i.test(fields["disable-model-invocation"] ?? ""),
  };
}

export const normalizeSkillName = (name: string): string => name.trim().toLowerCase().replace(/\s+/g, "-");

/** Reads the file on each use, so that a change needs no restart. */
export const readSkillInstructions = ({ file }: Skill): string => readDocument(file, fieldsSchema).body;
