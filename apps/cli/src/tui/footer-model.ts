// The segments of the footer, and their distribution over rows.
import { isDeepStrictEqual } from "node:util";
import { formatCost, formatTokens, getCacheHitRate, tokensOf } from "@pilcrow/core";
import type { Session } from "@pilcrow/session";
import cliTruncate from "cli-truncate";
import stringWidth from "string-width";
import { createGauge } from "./gauge.ts";
import { toSanitizedLine } from "./lines.ts";
import { formatProjectLocation } from "./project-location.ts";
import type { ColorRole } from "./style.ts";

export const FOOTER_INDENT = "  ";
export const SEGMENT_SEPARATOR = " · ";
/** In a shorter frame, the location gets no row of its own. */
const MIN_HEIGHT_FOR_LOCATION_ROW = 20;
const GAUGE_CELLS = 10;

interface Span {
  text: string;
  color?: ColorRole;
  isDim?: boolean;
}

export type FooterSegment = readonly Span[];

/** Returns a segment, or undefined to omit it. It runs for every frame, so it must not read the log or do I/O. */
type SegmentProvider = (session: Session) => FooterSegment | undefined;

const createDimSegment = (text: string): FooterSegment => [{ text: toSanitizedLine(text), isDim: true }];

function createPermissionsSegment({ permissions }: Session): FooterSegment | undefined {
  if (permissions === "ask") return undefined;
  return [{ text: permissions === "auto" ? "never asks" : permissions, color: "warning" }];
}

function createProcessSegment({ processes }: Session): FooterSegment | undefined {
  const [first, ...others] = processes.listRunning();
  if (!first) return undefined;
  const command = toSanitizedLine(first.command).replace(/^(.{23}).{2,}/u, "$1…");
  return [{ text: `${others.length + 1} in background: ${command}${others.length ? ", …" : ""}`, color: "accent" }];
}

function createTokenSegment({ view, budget }: Session): FooterSegment {
  const tokens = tokensOf(view);
  const { filledBar, emptyBar, color } = createGauge(tokens / budget.limit, GAUGE_CELLS);
  return [
    { text: filledBar, color },
    { text: emptyBar, isDim: true },
    { text: ` ${formatTokens(tokens)}` },
    { text: `/${formatTokens(budget.limit)}`, isDim: true },
  ];
}

const CONFIG_SEGMENTS: SegmentProvider[] = [
  ({ model, config }) => createDimSegment(config.thinking ? `${model.ref}:${config.thinking}` : model.ref),
  ({ mode }) => createDimSegment(mode),
  ({ view }) => createDimSegment(`window ${view.window.number}`),
  createPermissionsSegment,
  createProcessSegment,
];

const USAGE_SEGMENTS: SegmentProvider[] = [
  createTokenSegment,
  ({ view }) => createDimSegment(`${Math.round(getCacheHitRate(view.usage) * 100)}% cached`),
  ({ view: { usage }, model }) =>
    createDimSegment(
      model.isSubscription
        ? `${formatTokens(usage.input + usage.cacheRead + usage.cacheWrite)} in, ${formatTokens(usage.output)} out`
        : formatCost(usage.cost),
    ),
];

function packSegments(segments: readonly FooterSegment[], width: number): FooterSegment[][] {
  const rows: FooterSegment[][] = [];
  let usedWidth = 0;
  for (const segment of segments) {
    const segmentWidth = stringWidth(segment.map(({ text }) => text).join(""));
    const lastRow = rows.at(-1);
    usedWidth += SEGMENT_SEPARATOR.length + segmentWidth;
    if (lastRow && usedWidth <= width) {
      lastRow.push(segment);
    } else {
      rows.push([segment]);
      usedWidth = segmentWidth;
    }
  }
  return rows;
}

/** Puts `location` at the start of the first row if it fits there, and otherwise, if `canAddRow`, in a row of its own. */
function prependLocation(
  location: string,
  rows: FooterSegment[][],
  width: number,
  canAddRow: boolean,
): FooterSegment[][] {
  const segment = createDimSegment(cliTruncate(location, Math.max(1, width), { position: "start" }));
  const firstRows = packSegments([segment, ...(rows[0] ?? [])], width);
  if (firstRows.length === 1) return [...firstRows, ...rows.slice(1)];
  return canAddRow ? [[segment], ...rows] : rows;
}

export class FooterModel {
  #location = "";
  #cache?: { groups: FooterSegment[][]; width: number; maxHeight: number; rows: FooterSegment[][] };

  /** Reads the branch again. It does I/O, so it is not called for the frames that keys cause. */
  updateLocation({ workspace }: Session): void {
    const location = toSanitizedLine(formatProjectLocation(workspace.cwd));
    if (location !== this.#location) this.#cache = undefined;
    this.#location = location;
  }

  /** Returns one row if all segments fit in `width`; otherwise each group starts a row. Unchanged rows keep their identity. */
  getRows(session: Session, width: number, maxHeight: number): FooterSegment[][] {
    const groups = [CONFIG_SEGMENTS, USAGE_SEGMENTS].map((providers) =>
      providers.map((getSegment) => getSegment(session)).filter((segment) => segment !== undefined),
    );
    if (
      this.#cache?.width === width &&
      this.#cache.maxHeight === maxHeight &&
      isDeepStrictEqual(this.#cache.groups, groups)
    )
      return this.#cache.rows;
    const availableWidth = width - FOOTER_INDENT.length;
    const combinedRows = packSegments(groups.flat(), availableWidth);
    const statusRows =
      combinedRows.length > 1 ? groups.flatMap((group) => packSegments(group, availableWidth)) : combinedRows;
    const rows = prependLocation(this.#location, statusRows, availableWidth, maxHeight >= MIN_HEIGHT_FOR_LOCATION_ROW);
    this.#cache = { groups, width, maxHeight, rows };
    return rows;
  }
}
