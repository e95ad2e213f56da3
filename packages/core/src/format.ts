import { formatCount } from "./text.ts";

export function formatCost(dollars: number): string {
  const magnitude = Math.abs(dollars);
  return `${dollars < 0 ? "-" : ""}$${magnitude.toFixed(magnitude > 0 && magnitude < 0.1 ? 4 : 2)}`;
}

export const describeSavings = (dollars: number, rereadCount: number): string =>
  `about ${formatCost(dollars)} against compacting at the threshold, net of ${formatCount(rereadCount, "re-read")}`;

/** Returns `timestampMs` as `YYYY-MM-DD HH:MM` in the local time zone. */
export function formatLocalTime(timestampMs: number): string {
  const offsetMs = new Date(timestampMs).getTimezoneOffset() * 60_000;
  return new Date(timestampMs - offsetMs).toISOString().slice(0, 16).replace("T", " ");
}
