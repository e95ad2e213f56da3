import { memo } from "react";
import type { Section } from "../frame.ts";
import { Line } from "./line.tsx";

export const Hint = memo(({ text }: { text: string }) => <Line dimColor>{`  ${text}`}</Line>);

export function createHintSection(key: string, text: string): Section {
  return { key, height: 1, element: <Hint text={text} /> };
}
