// Converts another agent's messages to a well-formed log, in which each call is followed by exactly one result.
import { type Draft, excerpt, getByteLength, getToolCalls, type ToolCall, type View } from "@pilcrow/core";
import { ImportedContext } from "./context.ts";
import { type EntryRange, NodeIndex } from "./node-index.ts";
import type { BatchWriter } from "./writer.ts";

/** Longer outputs are stored in full in the log and truncated in the view, like those of Pilcrow's own tools. */
const MAX_VIEW_TEXT_BYTES = 64 * 1024;
const MAX_BUFFERED_DRAFTS = 10_000;

type Output = Pick<Draft<"result">, "at" | "text" | "images" | "isError">;

export const createMissingResult = ({ id, name }: ToolCall): Draft<"result"> => ({
  type: "result",
  callId: id,
  tool: name,
  text: "[The transcript has no result for this call.]",
  isError: true,
});

export class Conversation {
  readonly #writer: BatchWriter;
  readonly #context: ImportedContext;
  readonly #nodeIndex = new NodeIndex();
  /** The latest reply, its results and any interleaved messages are buffered until the step is complete. */
  #reply?: Draft<"assistant">;
  #results: Draft<"result">[] = [];
  #otherDrafts: Draft[] = [];
  #nodes: { key: string; draft?: Draft }[] = [];
  #latestDraft?: Draft;

  constructor(writer: BatchWriter) {
    this.#writer = writer;
    this.#context = new ImportedContext(writer);
  }

  /** The buffered reply, to which parts may still be added. */
  get pendingReply(): Draft<"assistant"> | undefined {
    return this.#reply;
  }

  /** Writes the buffered drafts, and returns the view and its editor. */
  flushDrafts(): { view: View; context: ImportedContext } {
    const reply = this.#reply;
    if (reply) {
      const calls = getToolCalls(reply.parts);
      reply.parts = reply.parts.filter(
        (part) => part.type !== "call" || calls.find(({ id }) => id === part.id) === part,
      );
      if (calls.length && reply.stop === "stop") reply.stop = "toolUse";
    }
    const drafts = [
      ...(reply ? [reply] : []),
      ...this.#results,
      ...this.#listUnresolvedCalls().map(createMissingResult),
      ...this.#otherDrafts,
    ];
    const ids = new Map<Draft | undefined, number>(drafts.map((draft) => [draft, this.#writeDraft(draft)]));
    const end = this.#writer.view.lastId;
    for (const { key, draft } of this.#nodes)
      this.#nodeIndex.set(key, { entryId: ids.get(draft) ?? end + 1, lastEntryId: end });
    [this.#reply, this.#results, this.#otherDrafts, this.#nodes] = [undefined, [], [], []];
    const images = drafts.flatMap((draft) => ("images" in draft && draft.images) || []);
    this.#context.enforceViewLimits(images.reduce((chars, { data }) => chars + data.length, 0));
    return { view: this.#writer.view, context: this.#context };
  }

  addDraft(draft: Draft<"user" | "assistant" | "notice" | "request">): void {
    const endsStep = draft.type === "assistant" || (draft.type === "user" && !draft.steer);
    if (endsStep || this.#listUnresolvedCalls().length === 0 || this.#otherDrafts.length >= MAX_BUFFERED_DRAFTS)
      this.flushDrafts();
    if (draft.type === "assistant") this.#reply = draft;
    else this.#otherDrafts.push(draft);
    this.#latestDraft = draft;
  }

  findUnresolvedCall(callId: string): ToolCall | undefined {
    return this.#listUnresolvedCalls().find(({ id }) => id === callId);
  }

  addResult(callId: string, output: Output): void {
    const call = this.findUnresolvedCall(callId);
    if (call) {
      const result: Draft<"result"> = { type: "result", callId, tool: call.name, ...output };
      this.#results.push(result);
      this.#latestDraft = result;
    } else {
      const text = `[Output of a call that the transcript does not have here]\n${output.text}`;
      this.addDraft({ type: "notice", kind: "imported", at: output.at, text, images: output.images });
    }
  }

  /** Records `key` as the id of the transcript node just read, so that later nodes can reference it. */
  recordNode(key: string): void {
    this.#nodes.push({ key, draft: this.#latestDraft });
    this.#latestDraft = undefined;
  }

  hasNode(key: string): boolean {
    return this.#nodes.some((node) => node.key === key) || this.#nodeIndex.get(key) !== undefined;
  }

  getEntryRange(key: string): EntryRange | undefined {
    this.flushDrafts();
    return this.#nodeIndex.get(key);
  }

  #listUnresolvedCalls(): ToolCall[] {
    return getToolCalls(this.#reply?.parts ?? []).filter(
      ({ id }) => !this.#results.some(({ callId }) => callId === id),
    );
  }

  #writeDraft(draft: Draft): number {
    if (draft.type !== "result" && draft.type !== "notice") return this.#writer.append(draft);
    const wholeBytes = getByteLength(draft.text);
    if (wholeBytes <= MAX_VIEW_TEXT_BYTES) return this.#writer.append(draft);
    const text = excerpt(this.#writer.view.lastId + 1, draft.text, MAX_VIEW_TEXT_BYTES);
    return this.#writer.append({ ...draft, text, whole: draft.text, wholeBytes });
  }
}
