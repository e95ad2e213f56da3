import { parseTokens } from "@pilcrow/core";
import { retrySchema, THINKING_LEVELS } from "@pilcrow/providers";
import { EVICTION_ORDERS } from "@pilcrow/strategies";
import { PERMISSION_MODES, RESTRICTION_PATTERN, RULE_EXAMPLES, RULE_PATTERN } from "@pilcrow/tools";
import * as z from "zod";
import { readConfig } from "./files.ts";
import { hooksSchema } from "./hook-settings.ts";

const tokens = z.int().nonnegative().optional();
const share = z.number().gt(0).lt(1).optional();
const sizes = { reserveTokens: tokens, keepRecentTokens: tokens, summaryTokens: z.int().positive().optional() };
const paths = z.array(z.string()).optional();
const restrictionsSchema = z
  .array(z.string().regex(RESTRICTION_PATTERN, 'expected a rule like "bash:git push", "read:.env" or "tool:fetch"'))
  .optional();
const createEnumSchema = <const Words extends readonly string[]>(allowedValues: Words) =>
  z.string().trim().toLowerCase().pipe(z.enum(allowedValues)).optional();

function isBudget(value: string): boolean {
  try {
    return parseTokens(value, 100_000) > 0;
  } catch {
    return false;
  }
}

export const NOTIFICATION_METHODS = ["auto", "bell", "desktop", "off"] as const;

export const settingsSchema = z.looseObject({
  defaultProvider: z.string().optional(),
  defaultModel: z.string().optional(),
  enabledModels: z.array(z.string()).optional(),
  defaultThinkingLevel: createEnumSchema(THINKING_LEVELS),
  defaultTools: z.array(z.string()).optional(),
  contextMode: z.string().optional(),
  contextBudget: z.coerce.string().refine(isBudget, 'expected tokens, like 80000, "80k" or "45%"').optional(),
  compaction: z
    .strictObject({
      enabled: z.boolean().optional(),
      model: z.string().optional(),
      modelOverrides: z.record(z.string(), z.strictObject(sizes)).optional(),
      ...sizes,
    })
    .optional(),
  auto: z.strictObject({ recoveryWeight: z.number().positive().optional() }).optional(),
  window: z.strictObject({ softReminder: share, hardReminder: share }).optional(),
  graph: z.strictObject({ lowWater: share, order: createEnumSchema(EVICTION_ORDERS) }).optional(),
  permissions: createEnumSchema(PERMISSION_MODES),
  allow: z.array(z.string().regex(RULE_PATTERN, `expected a rule like ${RULE_EXAMPLES}`)).optional(),
  deny: restrictionsSchema,
  ask: restrictionsSchema,
  sandbox: z.boolean().optional(),
  cacheKeepAlive: z.boolean().optional(),
  hooks: hooksSchema.optional(),
  subagents: z.strictObject({ maxParallel: z.int().min(1).max(16).optional() }).optional(),
  retry: retrySchema.optional(),
  httpIdleTimeoutMs: z.union([z.int().nonnegative(), z.literal("disabled")]).optional(),
  shellPath: z.string().optional(),
  shellCommandPrefix: z.string().optional(),
  externalEditor: z.string().optional(),
  notifications: createEnumSchema(NOTIFICATION_METHODS),
  terminalTitle: z.boolean().optional(),
  memory: z.boolean().optional(),
  extensions: paths,
  skills: paths,
  prompts: paths,
  packages: z
    .array(
      z.union([z.string(), z.looseObject({ source: z.string(), skills: paths, prompts: paths, extensions: paths })]),
    )
    .optional(),
});

type Known<Type> = { [Key in keyof Type as string extends Key ? never : Key]: Type[Key] };
export type Settings = Known<z.infer<typeof settingsSchema>>;

/** One settings.json. */
export interface SettingsFile {
  file: string;
  settings: Settings;
  /** The project directory of another agent that holds the file. */
  origin?: ".pi" | ".claude";
}

/** Pi's settings that have no equivalent. They cause no warning. */
const PI_ONLY = new Set(
  `$schema modelThinkingLevels thinkingBudgets hideThinkingBlock notices cacheWarming steeringMode
  followUpMode doubleEscapeAction treeFilterMode defaultProjectTrust codemode sessionDir sessionShareDestination
  branchSummary theme themes quietStartup tuiMode fullscreenExitOutput fullscreenScrollbar fullscreenCopyOnSelect
  fullscreenWheelScrollLines editorPaddingX outputPad autocompleteMaxVisible showHardwareCursor terminal images markdown
  transport httpProxy websocketConnectTimeoutMs npmCommand selfUpdateCommand enableSkillCommands
  collapseChangelog lastChangelogVersion enableAnalytics warnings`.split(/\s+/),
);

export function readSettings(file: string, warn: (message: string) => void): SettingsFile {
  const entries = Object.entries(readConfig(file, settingsSchema) ?? {});
  const isKnown = (key: string) => Object.hasOwn(settingsSchema.shape, key);
  for (const [key] of entries) if (!isKnown(key) && !PI_ONLY.has(key)) warn(`${file}: "${key}" is not a setting.`);
  return { file, settings: Object.fromEntries(entries.filter(([key]) => isKnown(key))) };
}

/** Merges objects key by key, at any depth. Any other value in `override` replaces that in `base`. */
export function mergeSettings<Value extends object>(base: Value, override: Value): Value {
  const isPlainObject = (value: unknown): value is object =>
    typeof value === "object" && !!value && !Array.isArray(value);
  const changes = Object.entries(override).map(([key, value]) => {
    const baseValue = base[key as keyof Value];
    return [key, isPlainObject(baseValue) && isPlainObject(value) ? mergeSettings(baseValue, value) : value];
  });
  return { ...base, ...Object.fromEntries(changes) };
}
