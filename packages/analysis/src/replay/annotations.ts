// The control calls that a transcript lacks, made up by rule.
import type { ModelRequest, ToolCall } from "@pilcrow/core";
import { getCallKind } from "@pilcrow/strategies";
import { createFillerText, getTextSinceLastReply } from "./simulated-model.ts";

const NOTES_TOKENS = 800;
const DESCRIPTION_TOKENS = 60;

export const createToolCall = (name: string, args: ToolCall["args"]): ToolCall => ({
  type: "call",
  id: "",
  name,
  args,
});

export const hasTool = ({ tools }: ModelRequest, tool: string): boolean => tools.some(({ name }) => name === tool);

/** The model turns the page at the first reminder. */
export function createResetCall(request: ModelRequest): ToolCall | undefined {
  if (!hasTool(request, "new_context") || !getTextSinceLastReply(request).includes("[context-reminder]"))
    return undefined;
  return createToolCall("new_context", { reason: "reminded", notes: createFillerText(NOTES_TOKENS) });
}

/**
 * A change starts an action that depends on the exploration before it. A read, a search or a new request starts an
 * exploration. Other commands stay in the open chunk.
 */
export class Delimiters {
  #open?: "expl" | "act";
  #lastExploration?: string;
  #count = 0;

  /** The delimiters to send ahead of `calls`, in the same batch. */
  before(calls: readonly ToolCall[], isNewRequest: boolean): ToolCall[] {
    const kinds = calls.map(getCallKind);
    const explores = isNewRequest || kinds.includes("read") || kinds.includes("search");
    const type = kinds.includes("change") ? "act" : explores ? "expl" : (this.#open ?? "expl");
    if (type === this.#open && !isNewRequest) return [];
    const description = this.#open === "expl" ? createFillerText(DESCRIPTION_TOKENS) : undefined;
    const end = this.#open ? [createToolCall("delimiter", { action: "end", description })] : [];
    const name = `${type}-${++this.#count}`;
    const dependencies = type === "act" && this.#lastExploration ? [this.#lastExploration] : undefined;
    if (type === "expl") this.#lastExploration = name;
    this.#open = type;
    return [...end, createToolCall("delimiter", { action: "start", name, type, dependencies })];
  }
}
