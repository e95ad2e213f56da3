// Converts entries to display blocks, which the terminal, Markdown and HTML renderers share.
import { describeCall, type Entry, formatTokens, getEntryText, type Image, oneLine, type Part } from "@pilcrow/core";
import { stripChildPreamble } from "@pilcrow/plugins/subagents";
import type { SessionInfo } from "@pilcrow/store";

export interface Block {
  /** `speech` is always shown, `detail` is collapsible, and an `event` has only a label. */
  kind: "speech" | "detail" | "event";
  label: string;
  text: string;
  images?: Image[];
  failed?: boolean;
}

const createEventBlock = (label: string, failed?: boolean): Block[] => [{ kind: "event", label, text: "", failed }];

/** `isChild` is true for an unwrapped entry of a sub-agent. */
export function toBlocks(entry: Entry, isChild = false): Block[] {
  switch (entry.type) {
    case "user": {
      const [label, text] = isChild ? ["Task", stripChildPreamble(entry.text)] : ["You", entry.text];
      return [{ kind: "speech", label, text, images: entry.images }];
    }
    case "assistant":
      return entry.parts.flatMap((part) => toPartBlocks(part, getEntryText({ ...entry, parts: [part] })));
    case "result": {
      const { tool, text, images, isError } = entry;
      return [{ kind: "detail", label: `← ${tool}${isError ? " failed" : ""}`, text, images, failed: isError }];
    }
    case "notice":
      return [{ kind: "detail", label: `Notice (${entry.kind})`, text: entry.text, images: entry.images }];
    case "note":
      return [{ kind: "detail", label: `Note ${entry.path}`, text: entry.text }];
    case "setup":
      return [{ kind: "detail", label: `System prompt for ${entry.model}, in mode ${entry.mode}`, text: entry.system }];
    case "edit": {
      const sizes = `${formatTokens(entry.tokensBefore)} → ${formatTokens(entry.tokensAfter)} tokens`;
      return createEventBlock(`¶ ${entry.description}: ${sizes} (${entry.reason})`);
    }
    case "request":
      return entry.error ? createEventBlock(`A request failed: ${oneLine(entry.error, 400)}`, true) : [];
    case "limit":
      return createEventBlock(`${entry.model} takes only ${entry.accepts} tokens, not ${entry.declared}`);
    case "pin":
      return createEventBlock(`${entry.pinned ? "Pinned" : "Unpinned"} item ${entry.item}`);
    case "child":
      return toBlocks(entry.entry, true).map((block) => ({
        ...block,
        label: `Sub-agent ${entry.thread}: ${block.label}`,
      }));
    case "density":
    case "mark":
      return [];
  }
}

function toPartBlocks(part: Part, asText: string): Block[] {
  if (part.type === "call") {
    return [{ kind: "detail", label: `→ ${describeCall(part)}`, text: asText.split("\n").slice(1).join("\n") }];
  }
  if (!part.text.trim()) return [];
  const { text } = part;
  return [
    part.type === "text" ? { kind: "speech", label: "Assistant", text } : { kind: "detail", label: "Thinking", text },
  ];
}

export const formatHeading = ({ name, title, id }: SessionInfo): string => oneLine(name || title || id, 120);

export function formatSubheading({ id, cwd, model, mode, createdAt, parent }: SessionInfo): string {
  const started = `${new Date(createdAt).toISOString().slice(0, 16).replace("T", " ")} UTC`;
  return [`Session ${id}`, started, cwd, model, mode, parent && `forked from ${parent}`].filter(Boolean).join(" · ");
}
