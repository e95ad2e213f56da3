// biome-ignore-all lint/suspicious/noArrayIndexKey: rows are stateless and identified by position
import { Text } from "ink";
import type { Section } from "../frame.ts";
import { sanitizeText, wrapText } from "../lines.ts";
import { COLORS } from "../style.ts";
import { Line } from "./line.tsx";
import { memoByValue } from "./memo-by-value.ts";

const MAX_TEXT_WIDTH = 100;

const DialogHeading = memoByValue(({ titleRows, textRows }: { titleRows: string[]; textRows: string[] }) => (
  <>
    {titleRows.map((row, index) => (
      <Line key={index}>
        <Text color={COLORS.accent}>{index ? " " : "?"}</Text> <Text bold>{row}</Text>
      </Line>
    ))}
    {textRows.map((row, index) => (
      <Line key={index}>{`  ${row}`}</Line>
    ))}
  </>
));

export function createHeadingSection({ title, text }: { title: string; text?: string }, width: number): Section {
  const titleRows = wrapText(sanitizeText(title), width - 2);
  const textRows = text ? [...wrapText(sanitizeText(text), Math.min(MAX_TEXT_WIDTH, width - 2)), ""] : [];
  return {
    key: "heading",
    height: titleRows.length + textRows.length,
    element: <DialogHeading titleRows={titleRows} textRows={textRows} />,
  };
}
