// biome-ignore-all lint/suspicious/noArrayIndexKey: rows are stateless and identified by position
import { formatCount } from "@pilcrow/core";
import { memo } from "react";
import type { BufferLayout } from "../editor/layout.ts";
import type { Section } from "../frame.ts";
import { InputLine } from "./input-line.tsx";

interface ComposerViewProps {
  layout: BufferLayout;
  /** Shown instead of the rows. Defined only if the editor is empty. */
  placeholder?: string;
  isShellCommand: boolean;
}

const ComposerView = memo(({ layout: { rows, hiddenRowCount }, placeholder, isShellCommand }: ComposerViewProps) => {
  if (placeholder !== undefined) return <InputLine text={placeholder} isDim />;
  const barColor = isShellCommand ? "warning" : "accent";
  return (
    <>
      {rows.map((text, index) => (
        <InputLine key={index} text={text} barColor={barColor} />
      ))}
      {hiddenRowCount > 0 && (
        <InputLine text={`… ${formatCount(hiddenRowCount, "more row")}`} barColor={barColor} isDim />
      )}
    </>
  );
});

export function createComposerSection(props: ComposerViewProps): Section {
  const { rows, hiddenRowCount } = props.layout;
  return { key: "composer", height: rows.length + (hiddenRowCount > 0 ? 1 : 0), element: <ComposerView {...props} /> };
}
