// biome-ignore-all lint/suspicious/noArrayIndexKey: rows are stateless and identified by position
import { Text } from "ink";
import { Fragment, memo } from "react";
import { FOOTER_INDENT, type FooterSegment, SEGMENT_SEPARATOR } from "../footer-model.ts";
import type { Section } from "../frame.ts";
import { COLORS } from "../style.ts";
import { Line } from "./line.tsx";

interface FooterProps {
  rows: readonly (readonly FooterSegment[])[];
}

const Footer = memo(({ rows }: FooterProps) =>
  rows.map((segments, rowIndex) => (
    <Line key={rowIndex}>
      {FOOTER_INDENT}
      {segments.map((spans, segmentIndex) => (
        <Fragment key={segmentIndex}>
          {segmentIndex > 0 && <Text dimColor>{SEGMENT_SEPARATOR}</Text>}
          {spans.map(({ text, color, isDim }, spanIndex) => (
            <Text key={spanIndex} color={color && COLORS[color]} dimColor={isDim}>
              {text}
            </Text>
          ))}
        </Fragment>
      ))}
    </Line>
  )),
);

export function createFooterSection(rows: FooterProps["rows"]): Section {
  return { key: "footer", height: rows.length, element: <Footer rows={rows} /> };
}
