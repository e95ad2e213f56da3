// Starts the leading read-only calls of a reply while the rest of it is still streaming.
import type { ToolCall } from "../log/schema.ts";
import type { ModelEvent } from "../model.ts";
import { parseArguments } from "../tools/arguments.ts";
import type { ToolOutput } from "../tools/tool.ts";
import type { LoopContext } from "./loop-context.ts";
import { createToolContext, MAX_PARALLEL_CALLS } from "./tool-context.ts";

type StreamedCall = Pick<ToolCall, "name" | "args">;

const getCallKey = ({ name, args }: StreamedCall): string => JSON.stringify([name, args]);

/** An output is used only for an identical call of the complete reply, after that call has passed its permission check. */
export class CallPrefetcher implements Disposable {
  readonly #loop: LoopContext;
  #prefetched: { key: string; output: Promise<ToolOutput> }[] = [];
  #abortController: AbortController | undefined;
  /** A call that cannot be prefetched may change what the later ones would read. */
  #isStopped = false;

  constructor(loop: LoopContext) {
    this.#loop = loop;
  }

  handleEvent(event: ModelEvent): void {
    if (event.type === "retry") this.reset();
    if (event.type === "call") this.#startCall(event.call);
  }

  /** Call it for each call of the complete reply, in order. After the first that was not prefetched, it returns undefined. */
  takeOutput(call: ToolCall): Promise<ToolOutput> | undefined {
    const prefetched = this.#prefetched.shift();
    if (prefetched && prefetched.key === getCallKey(call)) return prefetched.output;
    this.#prefetched = [];
    return undefined;
  }

  /** Cancels and discards every prefetch. */
  reset(): void {
    this.#abortController?.abort();
    [this.#abortController, this.#prefetched, this.#isStopped] = [undefined, [], false];
  }

  [Symbol.dispose](): void {
    this.reset();
  }

  #startCall(call: StreamedCall): void {
    const tool = this.#loop.tools.find(({ name }) => name === call.name);
    this.#isStopped ||= !tool?.isPrefetchable || this.#prefetched.length === MAX_PARALLEL_CALLS;
    if (!tool || this.#isStopped) return;
    this.#abortController ??= new AbortController();
    const context = createToolContext(this.#loop, this.#abortController.signal, () => {});
    const output = Promise.try(() => tool.run(parseArguments(tool, call.args), context));
    // A rejection is reported only if the output is used.
    output.catch(() => {});
    this.#prefetched.push({ key: getCallKey(call), output });
  }
}
