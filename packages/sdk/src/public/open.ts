import { statSync } from "node:fs";
import { describeIssues, getToolCalls, raceAbort, UsageError } from "@pilcrow/core";
import { THINKING_LEVELS } from "@pilcrow/providers";
import type { SessionEvent as InnerEvent } from "@pilcrow/session";
import { attachFile, createHeadlessQueue } from "@pilcrow/session";
import { PERMISSION_MODES } from "@pilcrow/tools";
import * as z from "zod";
import { createSession } from "../create-session.ts";
import type { Session, SessionEvent, SessionOptions } from "./types.ts";

const text = z.string().optional();
const names = z.array(z.string()).optional();
/** Strict, because a misspelt limit or permission option would otherwise be ignored. */
const optionsSchema = z.strictObject({
  cwd: z
    .string()
    .refine((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory(), "no such directory")
    .optional(),
  model: text,
  baseUrl: text,
  thinking: z.enum(THINKING_LEVELS).optional(),
  contextMode: text,
  contextBudget: z.union([z.string(), z.int().positive().transform(String)]).optional(),
  tools: names,
  systemPrompt: text,
  appendSystemPrompt: text,
  extensions: names,
  memory: z.boolean().optional(),
  approve: z.boolean().optional(),
  permissions: z.enum(PERMISSION_MODES).optional(),
  sandbox: z.boolean().optional(),
  addDirs: names,
  allow: names,
  maxTurns: z.int().positive().optional(),
  maxCost: z.number().positive().optional(),
  until: text,
  untilAttempts: z.int().positive().optional(),
  plan: z.boolean().optional(),
  name: text,
  ephemeral: z.boolean().optional(),
});
const promptSchema = z.strictObject({
  text: z.string(),
  files: z.array(z.string()).default([]),
  until: text,
  outputSchema: z.union([z.boolean(), z.looseObject({})]).optional(),
});

function parseOrThrow<Value>(schema: z.ZodType<Value>, value: unknown, subject: string): Value {
  const { data, error } = schema.safeParse(value);
  if (error) throw new UsageError(`Bad ${subject}: ${describeIssues(error)}`);
  return data;
}

export async function openSdkSession(
  { env, ask, onEvent, ...options }: SessionOptions,
  session?: string,
): Promise<Session> {
  const data = parseOrThrow(optionsSchema, options, "options");
  const listeners = new Set(onEvent ? [onEvent] : []);

  function emitEvent(event: SessionEvent): void {
    for (const listener of listeners) {
      try {
        listener(structuredClone(event));
      } catch (error) {
        // Rethrowing would abort the turn.
        process.emitWarning(error instanceof Error ? error : String(error));
      }
    }
  }

  const innerSession = await createSession({
    ...data,
    session,
    env,
    warn: (message) => emitEvent({ type: "warning", message }),
    ask:
      ask &&
      (async ({ tool, args, summary }, signal) => {
        const answer = await raceAbort(ask({ tool, args: structuredClone(args), summary }, signal), signal);
        return answer === true ? "once" : "deny";
      }),
  });
  innerSession.subscribe((event) => toPublicEvents(event).forEach(emitEvent));
  const queue = createHeadlessQueue(innerSession);
  const abortQueue = (): void => queue.abort();

  return {
    id: innerSession.id,
    get usage() {
      const { input, output, cacheRead, cacheWrite, cost } = innerSession.runUsage.usage;
      return { input, output, cacheRead, cacheWrite, cost };
    },
    async prompt(promptText, promptOptions) {
      const { files, ...input } = parseOrThrow(promptSchema, { ...promptOptions, text: promptText }, "prompt");
      const attachments = files.map((file) => attachFile(innerSession.runtime.workspace.cwd, file));
      const { status, answer, error, output } = await queue.submit({ ...input, attachments });
      return { status, answer, ...(error && { error }), ...(output !== undefined && { output }) };
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    abort: abortQueue,
    close() {
      queue.abort();
      return innerSession.close();
    },
  };
}

function toPublicEvents(event: InnerEvent): SessionEvent[] {
  if (event.type === "delta") return [{ type: event.kind, text: event.text }];
  if (event.type === "retry") return [{ type: "retry", error: event.error }];
  if (event.type === "warning") return [{ type: "warning", message: event.message }];
  if (event.type !== "entry") return [];
  const { entry } = event;
  switch (entry.type) {
    case "assistant":
      return getToolCalls(entry.parts).map(({ id, name, args }) => ({
        type: "tool_call",
        callId: id,
        tool: name,
        args,
      }));
    case "result":
      return [
        { type: "tool_result", callId: entry.callId, tool: entry.tool, text: entry.text, isError: entry.isError },
      ];
    case "edit": {
      const { description, tokensBefore, tokensAfter } = entry;
      return [{ type: "context", description, tokensBefore, tokensAfter }];
    }
    default:
      return [];
  }
}
