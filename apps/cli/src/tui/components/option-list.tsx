// biome-ignore-all lint/suspicious/noArrayIndexKey: rows are stateless and identified by position
import { Text } from "ink";
import { memo } from "react";
import type { Option } from "../dialogs/list.ts";
import { getScrollOffset, type Section } from "../frame.ts";
import { getMaxWidth, padToWidth, toSanitizedLine, truncateToWidth } from "../lines.ts";
import { COLORS } from "../style.ts";
import { Hint } from "./hint.tsx";
import { Line } from "./line.tsx";
import { memoByValue } from "./memo-by-value.ts";

/** The share of the width that labels may use however long the details are. */
const LABEL_WIDTH_RATIO = 0.55;

interface OptionListProps {
  /** The visible options. */
  options: readonly Option<unknown>[];
  selectedIndex: number;
  width: number;
  /** For example "3 of 40", if the list scrolls. */
  positionLabel?: string;
}

const OptionRow = memo(({ label, detail, isSelected }: { label: string; detail: string; isSelected: boolean }) => (
  <Line>
    <Text bold={isSelected} color={isSelected ? COLORS.accent : undefined}>{`${isSelected ? "❯" : " "} ${label}`}</Text>
    <Text dimColor>{detail}</Text>
  </Line>
));

export const OptionList = memoByValue(({ options, selectedIndex, width, positionLabel }: OptionListProps) => {
  const rows = options.map(({ label, detail = "" }) => ({
    label: toSanitizedLine(label),
    detail: toSanitizedLine(detail),
  }));
  const availableWidth = width - 4;
  const detailWidth = getMaxWidth(rows.map(({ detail }) => detail));
  const maxLabelWidth = Math.max(availableWidth - detailWidth, Math.floor(availableWidth * LABEL_WIDTH_RATIO));
  const labelWidth = Math.min(getMaxWidth(rows.map(({ label }) => label)), maxLabelWidth);
  return (
    <>
      {rows.map(({ label, detail }, index) => (
        <OptionRow
          key={index}
          label={
            detail
              ? padToWidth(truncateToWidth(label, labelWidth), labelWidth + 2)
              : truncateToWidth(label, availableWidth)
          }
          detail={detail && truncateToWidth(detail, availableWidth - labelWidth)}
          isSelected={index === selectedIndex}
        />
      ))}
      {positionLabel && <Hint text={positionLabel} />}
    </>
  );
});

/** Shows at most `maxRows` of `options` around `selectedIndex`, followed by the position if there are more. */
export function createOptionListSection(
  options: readonly Option<unknown>[],
  selectedIndex: number,
  width: number,
  maxRows: number,
): Section {
  const offset = getScrollOffset(selectedIndex, options.length, maxRows);
  const visibleOptions = options.slice(offset, offset + maxRows);
  const positionLabel = options.length > maxRows ? `${selectedIndex + 1} of ${options.length}` : undefined;
  return {
    key: "options",
    height: visibleOptions.length + (positionLabel ? 1 : 0),
    element: (
      <OptionList
        options={visibleOptions}
        selectedIndex={selectedIndex - offset}
        width={width}
        positionLabel={positionLabel}
      />
    ),
  };
}
