// What was asked and done in a session, without what its agent did to the context.
import { changesFile, getFilePath, type LogReader, type Part, type ToolCall, type ToolOutput } from "@pilcrow/core";

/** Calls that manage the context. A replay makes its own. */
const MANAGING = new Set(["delimiter", "new_context", "get_context_remaining"]);

export interface RecordedCall {
  call: ToolCall;
  output: ToolOutput;
  at: number;
}

export interface RecordedStep {
  at: number;
  /** Text and thinking. */
  words: Part[];
  calls: RecordedCall[];
}

export interface RecordedTurn {
  at: number;
  prompt: string;
  steps: RecordedStep[];
  answer?: RecordedStep;
}

export interface Recording {
  name: string;
  turns: RecordedTurn[];
}

export function createRecording(name: string, log: LogReader): Recording {
  const turns: RecordedTurn[] = [];
  let open: { step: RecordedStep; calls: ToolCall[] } | undefined;
  for (const entry of log.entries({ types: ["user", "assistant", "result"] })) {
    const { at } = entry;
    if (entry.type === "user") turns.push({ at, prompt: entry.text, steps: [] });
    if (entry.type === "assistant") {
      const step = { at, words: entry.parts.filter(({ type }) => type !== "call"), calls: [] };
      open = { step, calls: entry.parts.filter((part) => part.type === "call") };
      const turn = turns.at(-1);
      if (turn && open.calls.some(({ name }) => !MANAGING.has(name))) turn.steps.push(step);
      else if (turn && !open.calls.length) turn.answer = step;
    }
    const call = entry.type === "result" && open?.calls.find(({ id }) => id === entry.callId);
    if (!call || MANAGING.has(call.name)) continue;
    const { isError, images } = entry;
    // Other agents answer a change with a piece of the file. Pilcrow's tools answer with one line.
    const confirmation = changesFile(call) && !isError && `Changed ${getFilePath(call)}.`;
    const text = confirmation || (entry.wholeBytes && log.getFullText(entry.id)) || entry.text;
    open?.step.calls.push({ call, output: { text, isError, images }, at });
  }
  for (const turn of turns) turn.steps = turn.steps.filter(({ calls }) => calls.length);
  return { name, turns: turns.filter(({ steps, answer }) => steps.length || answer) };
}

export function removeReasoning({ name, turns }: Recording): Recording {
  const plain = (step: RecordedStep) => ({ ...step, words: step.words.filter(({ type }) => type !== "thinking") });
  return {
    name,
    turns: turns.map((turn) => ({ ...turn, steps: turn.steps.map(plain), answer: turn.answer && plain(turn.answer) })),
  };
}
