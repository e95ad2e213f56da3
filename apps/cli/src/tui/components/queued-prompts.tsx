// biome-ignore-all lint/suspicious/noArrayIndexKey: rows are stateless and identified by position
import { Text } from "ink";
import type { Section } from "../frame.ts";
import { toSanitizedLine } from "../lines.ts";
import { Line } from "./line.tsx";
import { memoByValue } from "./memo-by-value.ts";

const MAX_VISIBLE_PROMPTS = 4;

interface QueuedPrompt {
  label: string;
  text: string;
}

const QueuedPrompts = memoByValue(({ prompts, hiddenCount }: { prompts: QueuedPrompt[]; hiddenCount: number }) => (
  <>
    {hiddenCount > 0 && <Line dimColor>… {hiddenCount} more</Line>}
    {prompts.map(({ label, text }, index) => (
      <Line key={index}>
        <Text dimColor>↳ {label}:</Text> {toSanitizedLine(text)}
      </Line>
    ))}
  </>
));

export function createQueueSection(allPrompts: readonly QueuedPrompt[]): Section {
  const prompts = allPrompts.slice(-MAX_VISIBLE_PROMPTS);
  const hiddenCount = allPrompts.length - prompts.length;
  return {
    key: "queue",
    height: prompts.length + (hiddenCount > 0 ? 1 : 0),
    element: <QueuedPrompts prompts={prompts} hiddenCount={hiddenCount} />,
  };
}
