import { type ColorRole, style } from "./style.ts";

interface Gauge {
  filledBar: string;
  emptyBar: string;
  color: ColorRole;
}

function getUsageColor(ratio: number): ColorRole {
  if (ratio >= 0.9) return "error";
  return ratio >= 0.7 ? "warning" : "success";
}

/** Returns the parts of a bar of `cellCount` columns that is filled to `ratio`. */
export function createGauge(ratio: number, cellCount: number): Gauge {
  const filledCount = Math.min(cellCount, Math.ceil(ratio * cellCount));
  return {
    filledBar: "━".repeat(filledCount),
    emptyBar: "─".repeat(cellCount - filledCount),
    color: getUsageColor(ratio),
  };
}

export function formatGauge(ratio: number, cellCount: number): string {
  const { filledBar, emptyBar, color } = createGauge(ratio, cellCount);
  return style[color](filledBar) + style.dim(emptyBar);
}
