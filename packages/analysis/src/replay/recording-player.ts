// Plays a recording's part of the model and of the tools.
import { estimateParts, getBuiltInKind, type ModelRequest, type Part, type Tool, type ToolCall } from "@pilcrow/core";
import * as z from "zod";
import { createResetCall, Delimiters, hasTool } from "./annotations.ts";
import type { RecordedCall, RecordedStep, RecordedTurn, Recording } from "./recording.ts";
import { type Dependency, isInContext } from "./recoveries.ts";

const MAX_RECOVERY_CALLS = 8;

export class RecordingPlayer {
  /** The recorded time. */
  now = 0;
  readonly tally = { steps: 0, recoveries: 0, edits: 0, misses: 0, resets: 0, recordedOutputTokens: 0 };
  /** How many of the recorded replies have been given. */
  position = 0;
  readonly #dependencies: ReadonlyMap<RecordedStep, Dependency[]>;
  readonly #knownIdentifiers: ReadonlySet<string>;
  readonly #delimiters = new Delimiters();
  readonly #outputs = new WeakMap<object, Omit<RecordedCall, "call">>();
  #script?: Generator<Part[], void, ModelRequest>;

  constructor(dependencies: ReadonlyMap<RecordedStep, Dependency[]>, knownIdentifiers: ReadonlySet<string>) {
    this.#dependencies = dependencies;
    this.#knownIdentifiers = knownIdentifiers;
  }

  begin(turn: RecordedTurn): void {
    this.now = turn.at;
    this.#script = this.#play(turn);
    this.#script.next();
  }

  reply(request: ModelRequest): Part[] {
    return this.#script?.next(request).value ?? [];
  }

  /** Tools that answer as recorded, and run nothing. */
  toolsFor({ turns }: Recording): Tool[] {
    const calls = turns.flatMap(({ steps }) => steps).flatMap((step) => step.calls);
    return [...new Set(["read", "grep", ...calls.map(({ call }) => call.name)])].map((name) => ({
      name,
      description: "",
      parameters: z.any(),
      effect: "control",
      kind: getBuiltInKind(name),
      run: (args) => {
        const { output = { text: "" }, at = this.now } = this.#outputs.get(args as object) ?? {};
        this.now = at;
        return output;
      },
    }));
  }

  *#play({ steps, answer }: RecordedTurn): Generator<Part[], void, ModelRequest> {
    let request = yield [];
    for (const step of steps) {
      const reset = createResetCall(request);
      if (reset) {
        this.tally.resets++;
        request = yield [reset];
      }
      request = yield* this.#recover(step, request);
      const calls = step.calls.map(({ call }) => call);
      const delimiters = hasTool(request, "delimiter") ? this.#delimiters.before(calls, step === steps[0]) : [];
      request = yield this.#recorded(step, [...delimiters, ...calls]);
    }
    if (answer) yield* this.#recover(answer, request);
    yield this.#recorded(answer ?? { at: this.now, words: [{ type: "text", text: "Done." }], calls: [] }, []);
  }

  /** Spends one request on whatever `step` depends on and `request` lacks. Returns the request that `step` answers. */
  *#recover(step: RecordedStep, request: ModelRequest): Generator<Part[], ModelRequest, ModelRequest> {
    const calls: ToolCall[] = [];
    let recoveredText = "";
    this.tally.steps++;
    for (const dependency of this.#dependencies.get(step) ?? []) {
      const {
        kind,
        texts: [identifier = ""],
      } = dependency;
      if (kind === "oldText") this.tally.edits++;
      else if (this.#knownIdentifiers.has(identifier) || recoveredText.includes(identifier)) continue;
      if (isInContext(dependency, request)) continue;
      if (kind === "oldText") this.tally.misses++;
      const { call, output } = dependency.createRecovery();
      this.#outputs.set(call.args, { output: { text: output }, at: this.now });
      calls.push(call);
      recoveredText += output;
    }
    if (calls.length === 0) return request;
    this.tally.recoveries++;
    return yield calls.slice(0, MAX_RECOVERY_CALLS);
  }

  #recorded({ at, words, calls }: RecordedStep, sent: ToolCall[]): Part[] {
    this.now = at;
    this.position++;
    this.tally.recordedOutputTokens += estimateParts([...words, ...calls.map(({ call }) => call)]);
    for (const recorded of calls) this.#outputs.set(recorded.call.args, recorded);
    return [...words, ...sent];
  }
}
