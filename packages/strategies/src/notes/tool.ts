import {
  type Draft,
  defineTool,
  getByteLength,
  oneLine,
  sum,
  type Tool,
  takeFirstBytes,
  type View,
} from "@pilcrow/core";
import * as z from "zod";
import { formatPage } from "../paging.ts";

const LIMITS = { fileBytes: 64 * 1024, totalBytes: 1024 * 1024, files: 500, pathBytes: 200 };

const parameters = z.object({
  action: z.enum(["write_file", "append_to_file", "read_file", "search_contents", "list_files_by_prefix"]),
  path: z.string().optional(),
  content: z.string().optional(),
  query: z.string().optional(),
  prefix: z.string().optional(),
  offset: z.int().optional(),
});

export const notesTool: Tool<z.infer<typeof parameters>> = defineTool({
  name: "notes",
  description:
    "Your own notes, on virtual paths, kept across context windows. write_file, append_to_file {path, content}; " +
    "read_file {path}; search_contents {query}; list_files_by_prefix {prefix?}.",
  parameters,
  effect: "control",
  run({ action, path, content, query, prefix = path ?? "", offset = 0 }, { view, maxBytes }) {
    const formatLines = (lines: string[]) =>
      formatPage(lines.map((text, index) => ({ offset: index, text })).slice(Math.max(0, offset)), maxBytes);
    switch (action) {
      case "write_file":
      case "append_to_file": {
        if (path === undefined || content === undefined) throw new Error(`${action} needs path and content.`);
        return { text: `Saved ${path}.`, entries: [createNoteDraft(view, path, content, action === "append_to_file")] };
      }
      case "read_file": {
        const note = view.notes.find((candidate) => candidate.path === path);
        if (!note) throw new Error(`There is no note "${path ?? ""}". list_files_by_prefix names them all.`);
        const rest = note.text.slice(Math.max(0, offset));
        const text = takeFirstBytes(rest, maxBytes);
        return { text: text === rest ? text : `${text}\n[More: repeat the call with offset: ${offset + text.length}]` };
      }
      case "search_contents":
        if (!query) throw new Error("search_contents needs query.");
        return { text: formatLines(findMatchingLines(view, query)) || "No line matches." };
      case "list_files_by_prefix": {
        const notes = view.notes.filter((note) => note.path.startsWith(prefix));
        return {
          text: formatLines(notes.map((note) => `${note.path} (${getByteLength(note.text)} bytes)`)) || "No notes.",
        };
      }
    }
  },
});

/** Returns the entry that writes a note, or throws if it exceeds `LIMITS`. Empty `text` removes the note. */
export function createNoteDraft(view: View, path: string, text: string, append = false): Draft<"note"> {
  if (!path.trim() || /\p{Cc}/u.test(path) || getByteLength(path) > LIMITS.pathBytes) {
    throw new Error(`A note's path is one line of at most ${LIMITS.pathBytes} bytes, such as plan.md.`);
  }
  const others = view.notes.filter((note) => note.path !== path);
  const previousText = append ? (view.notes.find((note) => note.path === path)?.text ?? "") : "";
  const added = (previousText && !previousText.endsWith("\n") ? "\n" : "") + text.toWellFormed();
  const bytes = getByteLength(previousText + added);
  if (bytes > LIMITS.fileBytes) throw new Error("Not saved: a note holds at most 64 KB. Shorten or split it.");
  if (
    others.length >= LIMITS.files ||
    bytes + sum(others.map((note) => getByteLength(note.text))) > LIMITS.totalBytes
  ) {
    throw new Error("Not saved: there can be 500 notes, of 1 MB in all. Remove one by writing empty content to it.");
  }
  return { type: "note", path, text: added, append };
}

function findMatchingLines({ notes }: View, query: string): string[] {
  const lowercaseQuery = query.toLowerCase();
  return notes.flatMap(({ path, text }) =>
    text
      .split("\n")
      .flatMap((line, index) =>
        line.toLowerCase().includes(lowercaseQuery) ? [`${path}:${index + 1}: ${oneLine(line, 400)}`] : [],
      ),
  );
}
