// Reads the graph of chunks out of the view.
import {
  type Budget,
  getToolCallKind,
  type Notice,
  type Result,
  type Step,
  scaled,
  tailStart,
  type View,
} from "@pilcrow/core";
import { getCallKind } from "../call-kinds.ts";
import { type ChunkRecord, delimiterDetails, strippedChunkDetails } from "./details.ts";

/** The key of the mark that holds the latest chunk, open or closed. */
export const CHUNK_MARK = "chunk";

export interface Chunk extends ChunkRecord {
  /** False for unannotated steps, and for the edits made inside an exploration. */
  declared: boolean;
  results: Result[];
  /** Steps whose assistant text is evicted with the chunk. */
  steps: Step[];
  /** Placeholders of the levels that were stripped from it. */
  traces: Notice[];
}

/** Unannotated steps form segments of about this share of the budget, so that older ones are evicted first. */
const SEGMENT_SHARE = 0.1;

export const getLatestChunk = (view: View): ChunkRecord | undefined =>
  view.marks[CHUNK_MARK] as ChunkRecord | undefined;

export function listClosedChunkRecords(view: View): ChunkRecord[] {
  return view.items
    .flatMap((item) => (item.type === "step" ? item.results : []))
    .flatMap((result) => (getToolCallKind(result.call) === "control" && delimiterDetails.read(result)?.chunk) || [])
    .filter(({ through }) => through !== undefined);
}

/** Returns every chunk with an item in the view, oldest first. */
export function listChunks(view: View, budget: Budget): Chunk[] {
  const latest = getLatestChunk(view);
  const records = [...listClosedChunkRecords(view), ...(latest && latest.through === undefined ? [latest] : [])];
  const declared = records.map((record) => createChunk(record, true));
  const segments: Chunk[] = [];
  let segment: { chunk: Chunk; size: number } | undefined;
  let declaredIndex = 0;

  function resolveChunk(id: number, size: number): Chunk {
    while ((declared[declaredIndex]?.through ?? Infinity) < id) declaredIndex++;
    const chunk = declared[declaredIndex];
    if (chunk && chunk.from <= id) {
      segment = undefined;
      return chunk;
    }
    if (!segment || scaled(view, segment.size) > budget.limit * SEGMENT_SHARE) {
      segment = {
        chunk: createChunk({ name: "unannotated", type: "expl", from: id, dependencies: [] }, false),
        size: 0,
      };
      segments.push(segment.chunk);
    }
    segment.size += size;
    segment.chunk.through = id;
    return segment.chunk;
  }

  for (const item of view.items) {
    if (item.type === "user") segment = undefined;
    if (item.type !== "step") continue;
    const owners = item.results.map((result) => {
      const owner = resolveChunk(result.id, result.size);
      owner.results.push(result);
      return owner;
    });
    (owners.at(-1) ?? resolveChunk(item.id, item.size)).steps.push(item);
  }
  // The recent unannotated steps count as an open chunk.
  const firstRecentId = view.items[tailStart(view, budget.keep)]?.id ?? Infinity;
  for (const chunk of segments) if ((chunk.through ?? 0) >= firstRecentId) chunk.through = undefined;
  const chunks = [...declared, ...segments].flatMap(splitOutEdits).sort((a, b) => a.from - b.from);
  for (const item of view.items) {
    if (item.type !== "notice") continue;
    const stripped = strippedChunkDetails.read(item);
    if (stripped) chunks.find(({ from }) => from === stripped.of)?.traces.push(item);
  }
  return chunks;
}

const createChunk = (record: ChunkRecord, declared: boolean): Chunk => ({
  ...record,
  declared,
  results: [],
  steps: [],
  traces: [],
});

/** Edits inside an exploration count as an action that depends on it. */
function splitOutEdits(chunk: Chunk): Chunk[] {
  const edits = chunk.type === "expl" ? chunk.results.filter(({ call }) => getCallKind(call) === "change") : [];
  if (!edits[0]) return [chunk];
  const { name, from, through } = chunk;
  const record = { name: `edits in ${name}`, from: edits[0].id, through, dependencies: [{ name, from }] };
  return [
    { ...chunk, results: chunk.results.filter((result) => !edits.includes(result)) },
    { ...createChunk({ ...record, type: "act" }, false), results: edits },
  ];
}
