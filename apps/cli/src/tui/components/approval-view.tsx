// biome-ignore-all lint/suspicious/noArrayIndexKey: rows are stateless and identified by position
import { Text } from "ink";
import type { ApprovalFocus, ApprovalPrompt, PreviewRow } from "../dialogs/approval.ts";
import type { Option } from "../dialogs/list.ts";
import type { Section } from "../frame.ts";
import { wrapText } from "../lines.ts";
import { COLORS } from "../style.ts";
import { Hint } from "./hint.tsx";
import { Line } from "./line.tsx";
import { memoByValue } from "./memo-by-value.ts";
import { OptionList } from "./option-list.tsx";

const HINTS: Record<ApprovalFocus, string> = {
  question: "enter or a number to answer · esc to interrupt",
  reply: "enter sends it; anything but yes declines · tab to choose",
  draft: "tab to answer, or send your message first",
};
const OVERFLOW_ROW: PreviewRow = { text: "… all of it is printed above", color: "warning" };

interface ApprovalViewProps {
  title: string;
  previewRows: readonly PreviewRow[];
  options: readonly Option<unknown>[];
  selectedIndex: number;
  hints: readonly string[];
  width: number;
}

const ApprovalView = memoByValue(({ title, previewRows, options, selectedIndex, hints, width }: ApprovalViewProps) => (
  <>
    <Line>
      <Text color={COLORS.warning}>?</Text> <Text bold>{title}</Text>
    </Line>
    {previewRows.map(({ text, color }, index) => (
      <Line key={index} color={COLORS[color]}>{`  ${text}`}</Line>
    ))}
    <Line />
    <OptionList options={options} selectedIndex={selectedIndex} width={width} />
    {hints.map((text, index) => (
      <Hint key={index} text={text} />
    ))}
  </>
));

export function createApprovalSection(
  prompt: ApprovalPrompt,
  focus: ApprovalFocus,
  width: number,
  maxHeight: number,
): Section {
  const { title, options, ruleSummary } = prompt;
  const allRows = prompt.getPreviewRows(width);
  const maxRows = prompt.getMaxPreviewRows(maxHeight);
  const previewRows = allRows.length > maxRows ? [...allRows.slice(0, maxRows), OVERFLOW_ROW] : allRows;
  const hints = [
    `Why: ${prompt.reason}`,
    ...(ruleSummary ? wrapText(`“Always” covers: ${ruleSummary}`, width - 2) : []),
    HINTS[focus],
  ];
  const selectedIndex = prompt.isReady && focus === "question" ? prompt.selectedIndex : -1;
  return {
    key: "approval",
    // The title and the empty row add 2.
    height: previewRows.length + options.length + hints.length + 2,
    element: <ApprovalView {...{ title, previewRows, options, selectedIndex, hints, width }} />,
  };
}
