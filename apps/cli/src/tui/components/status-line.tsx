import { Text } from "ink";
import { memo } from "react";
import type { Section } from "../frame.ts";
import { COLORS } from "../style.ts";
import { Line } from "./line.tsx";

interface StatusLineProps {
  spinner: string;
  label: string;
  elapsedSeconds: number;
}

const formatDuration = (seconds: number): string =>
  seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m ${seconds % 60}s`;

const StatusLine = memo(({ spinner, label, elapsedSeconds }: StatusLineProps) => (
  <Line>
    <Text color={COLORS.accent}>{spinner}</Text> {label}{" "}
    <Text dimColor>{formatDuration(elapsedSeconds)} · esc to interrupt</Text>
  </Line>
));

export function createStatusSection(props: StatusLineProps): Section {
  return { key: "status", height: 1, element: <StatusLine {...props} /> };
}
