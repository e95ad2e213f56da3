// The schemas of an extension's export and of its hooks' results.
import { entrySchema, TOOL_KINDS } from "@pilcrow/core";
import * as z from "zod";

const id = z.int().positive();
/** Providers reject an empty message. */
const nonBlankText = z.string().regex(/\S/, "must not be empty");
const details = z.record(z.string(), z.unknown()).optional();
const hook = z.custom<() => unknown>((value) => typeof value === "function", "expected a function");

const tool = z.object({
  name: z
    .string()
    .regex(/^[a-zA-Z][\w-]{0,63}$/, "takes up to 64 letters, digits, - and _")
    .refine((name) => name !== "history", "history cannot be replaced"),
  description: nonBlankText,
  parameters: z.custom((value) => typeof Object(value).safeParse === "function", "expected a zod schema"),
  jsonSchema: details,
  effect: z.enum(["read", "write", "execute", "control"]),
  kind: z.enum(TOOL_KINDS).exclude(["history", "reset"]).optional(),
  concurrency: z.enum(["parallel", "sequential"]).optional(),
  getPaths: hook.optional(),
  run: hook,
});

export const pathsSchema = z.strictObject({
  readPaths: z.array(z.string()).optional(),
  changedPaths: z.array(z.string()).optional(),
});

const name = z.string().regex(/^[\w:.-]+$/, "takes letters, digits and _ : . -");

export const extensionSchema = z.strictObject({
  tools: z.array(tool).optional(),
  commands: z.array(z.object({ name, description: z.string(), run: hook })).optional(),
  strategies: z
    .array(
      z.object({
        name,
        guidance: z.string().optional(),
        tools: z.array(tool).optional(),
        maxBudget: z.number().positive().optional(),
        unmanaged: z.boolean().optional(),
        plan: hook,
      }),
    )
    .optional(),
  guidance: z.string().optional(),
  beforePrompt: hook.optional(),
  checkCall: hook.optional(),
  afterCall: hook.optional(),
  afterTurn: hook.optional(),
  summarise: hook.optional(),
  close: hook.optional(),
});

const storedEdit = entrySchema.options.find((option) => option.shape.type.value === "edit") as Extract<
  (typeof entrySchema.options)[number],
  { shape: { closes: unknown } }
>;

const placeholder = z.strictObject({
  after: z.int().nonnegative(),
  text: nonBlankText,
  kind: z.string().optional(),
  details,
  summary: z.strictObject({ prompt: nonBlankText, fallback: z.string() }).optional(),
});

export const planSchema = z
  .strictObject({
    edit: z
      .strictObject({
        ...storedEdit.pick({ hide: true, show: true, shorten: true, closes: true }).partial().shape,
        // A `manual` edit is exempt from the rule that retains user messages.
        reason: storedEdit.shape.reason.exclude(["manual"]),
        description: storedEdit.shape.description,
        traces: z.array(placeholder).optional(),
      })
      .optional(),
    notices: z.array(z.strictObject({ kind: z.string(), text: nonBlankText, details })).optional(),
    prepare: nonBlankText.optional(),
    warning: z.string().optional(),
  })
  .optional();

export const outputSchema = z.strictObject({
  text: z.string(),
  isError: z.boolean().optional(),
  images: z
    .array(z.object({ mimeType: z.string(), data: z.string() }))
    .max(8)
    .optional(),
  details,
  entries: z
    .array(
      z.discriminatedUnion("type", [
        z.object({ type: z.literal("note"), path: z.string(), text: z.string(), append: z.boolean() }),
        z.object({ type: z.literal("pin"), item: id.optional(), pinned: z.boolean() }),
        z.object({
          type: z.literal("mark"),
          key: z.string().includes("/", 'needs a prefix, like "mine/state": plain keys are Pilcrow\'s own'),
          value: z.unknown().optional(),
        }),
      ]),
    )
    .optional(),
});

export const commandResultSchema = z
  .strictObject({ prompt: z.string().optional(), message: z.string().optional() })
  .optional();

export const optionalText = nonBlankText.optional();

export const promptResultSchema = z.strictObject({ context: optionalText, reject: optionalText }).optional();
