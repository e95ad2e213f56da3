import * as z from "zod";

// Without an example, small models invent the leading directories.
const path = z.string().min(1).describe("Relative, like notes.txt");
const optionalPath = z.string().optional();
const count = z.int().min(1).optional();

export const readParameters = z.object({ path, offset: z.int().min(0).optional(), limit: count });
export const writeParameters = z.object({ path, content: z.string() });

const replacement = z.object({ oldText: z.string(), newText: z.string(), replaceAll: z.boolean().optional() });
export const editParameters = z.object({ path, edits: z.array(replacement).min(1) });

export const bashParameters = z.object({
  command: z.string(),
  timeout: z.number().positive().optional(),
  cwd: optionalPath,
  background: z.boolean().optional(),
  unconfined: z.boolean().optional(),
});
export const processParameters = z.object({
  action: z.enum(["list", "read", "wait", "stop"]),
  id: z.int().optional(),
  pattern: z.string().optional(),
  timeout: z.number().positive().optional(),
});

export const grepParameters = z.object({
  pattern: z.string(),
  path: optionalPath,
  glob: z.string().optional(),
  ignoreCase: z.boolean().optional(),
  literal: z.boolean().optional(),
  context: z.int().min(0).optional(),
  limit: count,
});
export const findParameters = z.object({ pattern: z.string().min(1), path: optionalPath, limit: count });
export const lsParameters = z.object({ path: optionalPath, limit: count });

export type ReadArgs = z.infer<typeof readParameters>;
export type WriteArgs = z.infer<typeof writeParameters>;
export type Replacement = z.infer<typeof replacement>;
export type EditArgs = z.infer<typeof editParameters>;
export type BashArgs = z.infer<typeof bashParameters>;
export type ProcessArgs = z.infer<typeof processParameters>;
export type GrepArgs = z.infer<typeof grepParameters>;
export type FindArgs = z.infer<typeof findParameters>;
export type LsArgs = z.infer<typeof lsParameters>;
