// biome-ignore-all lint/suspicious/noArrayIndexKey: rows are stateless and identified by position
import { memo } from "react";
import type { Section } from "../frame.ts";
import { Line } from "./line.tsx";
import { memoByValue } from "./memo-by-value.ts";

const TextRow = memo(({ text }: { text: string }) => <Line>{text}</Line>);

const TextRows = memoByValue(({ rows }: { rows: readonly string[] }) =>
  rows.map((text, index) => <TextRow key={index} text={text} />),
);

/** Shows rows that are already sanitized, wrapped and styled, such as transcript rows that will enter the scrollback. */
export function createTextSection(key: string, rows: readonly string[]): Section {
  return { key, height: rows.length, element: <TextRows rows={rows} /> };
}
