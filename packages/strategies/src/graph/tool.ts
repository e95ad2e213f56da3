import { defineTool, type Tool, type ToolContext, type ToolOutput, takeFirstBytes } from "@pilcrow/core";
import * as z from "zod";
import { CHUNK_MARK, getLatestChunk, listClosedChunkRecords } from "./chunks.ts";
import { type ChunkRecord, delimiterDetails, strippedChunkDetails } from "./details.ts";

const MAX_DESCRIPTION_BYTES = 2000;

const parameters = z.object({
  action: z.enum(["start", "end"]),
  name: z.string().max(100).optional(),
  type: z.enum(["expl", "act"]).optional(),
  dependencies: z.array(z.string()).optional(),
  description: z.string().optional(),
});
type Args = z.infer<typeof parameters>;

export const delimiterTool: Tool<Args> = defineTool({
  name: "delimiter",
  description: "Start a chunk of work {name, type, dependencies?}, or end the open one {description?}.",
  parameters,
  effect: "control",
  run: (args, context) => (args.action === "start" ? startChunk(args, context) : endChunk(args, context)),
});

function startChunk({ name, type, dependencies = [] }: Args, context: ToolContext): ToolOutput {
  const { view } = context;
  const openChunk = getLatestChunk(view);
  if (openChunk && openChunk.through === undefined) {
    const descriptionHint = openChunk.type === "expl" ? ", description: <what you learned>" : "";
    throw new Error(`"${openChunk.name}" is still open. First call delimiter {action: "end"${descriptionHint}}.`);
  }
  if (!name?.trim() || !type) throw new Error('start needs a name, and a type of "expl" or "act".');
  if (type === "expl" && dependencies.length) throw new Error("Only an action has dependencies. Leave them out.");
  const explorations = dependencies.map((dependencyName) => findExploration(dependencyName, context));
  const createChunk = (resultId: number): ChunkRecord => ({
    name,
    type,
    from: resultId,
    dependencies: explorations.map(({ name, from }) => ({ name, from })),
  });
  const presentIds = new Set(listClosedChunkRecords(view).map(({ from }) => from));
  const isStripped = (from: number) =>
    view.items.some((item) => item.type === "notice" && strippedChunkDetails.read(item)?.of === from);
  const evictionNotes = explorations
    .filter(({ from }) => !presentIds.has(from) || isStripped(from))
    .map(
      ({ name, from, through, description }) =>
        `"${name}" was evicted${presentIds.has(from) ? " in part" : ""}. It found: ${description}\n` +
        `Read it back with history read_item, items ${from}-${through}.`,
    );
  return createChunkOutput(createChunk, [`Started ${name}.`, ...evictionNotes].join("\n"));
}

function endChunk({ description }: Args, { view }: ToolContext): ToolOutput {
  const openChunk = getLatestChunk(view);
  if (!openChunk || openChunk.through !== undefined)
    throw new Error('No chunk is open. Begin one with action "start".');
  if (openChunk.type === "expl" && !description?.trim()) {
    throw new Error(`"${openChunk.name}" is an exploration: end it with a description of what you learned.`);
  }
  if (openChunk.type === "act" && description)
    throw new Error(`"${openChunk.name}" is an action: end it without a description.`);
  if (description && takeFirstBytes(description, MAX_DESCRIPTION_BYTES) !== description) {
    throw new Error(`The description is over ${MAX_DESCRIPTION_BYTES} bytes. Shorten it and end the chunk again.`);
  }
  return createChunkOutput(
    (resultId) => ({ ...openChunk, through: resultId, description: description || undefined }),
    `Ended ${openChunk.name}.`,
  );
}

const createChunkOutput = (createChunk: (resultId: number) => ChunkRecord, text: string): ToolOutput => ({
  text,
  onCommit(resultId) {
    const chunk = createChunk(resultId);
    return { details: delimiterDetails.create({ chunk }), entries: [{ type: "mark", key: CHUNK_MARK, value: chunk }] };
  },
});

/** Returns the latest closed exploration called `name`, in the view or evicted. */
function findExploration(name: string, { view, log }: ToolContext): ChunkRecord {
  const inView = listClosedChunkRecords(view);
  const found =
    inView.findLast((chunk) => chunk.name === name && chunk.type === "expl") ??
    Iterator.from(log.entries({ types: ["mark"], newestFirst: true }))
      .map(({ key, value }) => (key === CHUNK_MARK ? (value as ChunkRecord) : undefined))
      .find((chunk) => chunk?.name === name && chunk.through !== undefined);
  if (found?.type === "expl") return found;
  const knownNames = inView.filter(({ type }) => type === "expl").map((chunk) => `"${chunk.name}"`);
  throw new Error(
    `"${name}" is ${found ? "an action" : "not the name of a chunk"}. Dependencies are closed explorations` +
      (knownNames.length
        ? `, such as ${knownNames.slice(-10).join(", ")}.`
        : ", and none is in the context: leave them out."),
  );
}
