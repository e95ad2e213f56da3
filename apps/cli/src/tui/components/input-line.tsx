// biome-ignore-all lint/suspicious/noArrayIndexKey: rows are stateless and identified by position
import { Text } from "ink";
import { memo, type ReactNode } from "react";
import { PASTE_PLACEHOLDER } from "../editor/buffer.ts";
import { COLORS, type ColorRole } from "../style.ts";
import { Line } from "./line.tsx";

/** The width of the bar and the space before the text. */
export const GUTTER_WIDTH = 2;
const PLACEHOLDER_CAPTURE = new RegExp(`(${PASTE_PLACEHOLDER.source})`);

interface InputLineProps {
  text: string;
  barColor?: ColorRole;
  isDim?: boolean;
}

/** `split` puts the captured placeholders at the odd indices. */
function highlightPastes(text: string): ReactNode[] {
  return text.split(PLACEHOLDER_CAPTURE).map((part, index) =>
    index % 2 ? (
      <Text key={index} color={COLORS.code}>
        {part}
      </Text>
    ) : (
      part
    ),
  );
}

/** One row of editable text, in the composer or in a dialog. */
export const InputLine = memo(({ text, barColor = "accent", isDim }: InputLineProps) => (
  <Line>
    <Text color={COLORS[barColor]}>┃</Text> <Text dimColor={isDim}>{highlightPastes(text)}</Text>
  </Line>
));
