// The vertical layout of the live region. Heights are known before Ink renders, so the cursor is placed in one pass.
import { sum } from "@pilcrow/core";
import type { ReactNode } from "react";

export interface CursorPosition {
  x: number;
  y: number;
}

/** A component in the live region. `element` must render exactly `height` rows, and `key` must be unique in a frame. */
export interface Section {
  key: string;
  height: number;
  element: ReactNode;
}

/** The visible range of rows, and the cursor relative to `firstRow`. */
export interface Viewport {
  firstRow: number;
  height: number;
  cursor: CursorPosition;
}

export interface Frame extends Viewport {
  sections: readonly Section[];
}

/** The sections of a frame. `cursor` is relative to the `focused` section. */
interface FrameContent {
  above: readonly Section[];
  focused: Section;
  below: readonly Section[];
  cursor: CursorPosition;
}

export const EMPTY_FRAME: Frame = { sections: [], firstRow: 0, height: 1, cursor: { x: 0, y: 0 } };

export const createSpacer = (key: string): Section => ({ key, height: 1, element: null });

export const getTotalHeight = (sections: readonly Section[]): number => sum(sections.map(({ height }) => height));

/**
 * Selects at most `maxHeight` of `totalHeight` rows, including the cursor's. `cursor` is relative to `focusedRow`.
 * Rows before `focusedRow` are clipped first, from the top, and then rows after the cursor, from the bottom.
 */
export function computeViewport(
  totalHeight: number,
  focusedRow: number,
  cursor: CursorPosition,
  maxHeight: number,
): Viewport {
  const height = Math.min(totalHeight, maxHeight);
  const cursorRow = focusedRow + cursor.y;
  const firstRow = Math.max(Math.min(totalHeight - height, focusedRow), cursorRow + 1 - height);
  return { firstRow, height, cursor: { x: cursor.x, y: cursorRow - firstRow } };
}

export function composeFrame({ above, focused, below, cursor }: FrameContent, maxHeight: number): Frame {
  const sections = [...above, focused, ...below].filter(({ height }) => height > 0);
  return { sections, ...computeViewport(getTotalHeight(sections), getTotalHeight(above), cursor, maxHeight) };
}

/** Returns the first of `visibleCount` rows to show, out of `totalCount`, so that row `index` is near the middle. */
export const getScrollOffset = (index: number, totalCount: number, visibleCount: number): number =>
  Math.max(0, Math.min(index - (visibleCount >> 1), totalCount - visibleCount));
