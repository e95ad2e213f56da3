import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { UsageError } from "@pilcrow/core";
import { applyEdits, createScanner, findNodeAtLocation, modify, parseTree } from "jsonc-parser";
import { saveFile } from "../files/save.ts";
import { type McpServerConfig, readConfigFile, validateServerEntry } from "./config.ts";

/** Adds server `name` to `file`, preserving comments and formatting. Returns true if it replaced an existing entry. */
export function addMcpServer(file: string, name: string, config: McpServerConfig): boolean {
  if (!/^[\w-]+$/.test(name)) throw new UsageError(`Invalid server name "${name}": use only letters, digits, - and _.`);
  const { error } = validateServerEntry(file, name, config);
  if (error) throw new UsageError(error);
  const isReplacement = hasServer(file, name);
  if (!existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    // Entries often hold tokens.
    writeFileSync(file, "{}\n", { mode: 0o600 });
  }
  updateConfigFile(file, (text) => {
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
    return applyEdits(text, modify(text, ["mcpServers", name], config, { formattingOptions }));
  });
  return isReplacement;
}

const hasServer = (file: string, name: string): boolean => Object.hasOwn(readConfigFile(file).mcpServers ?? {}, name);

/** Removes server `name` from `file`. Returns false if there is no such entry. */
export function removeMcpServer(file: string, name: string): boolean {
  if (!hasServer(file, name)) return false;
  updateConfigFile(file, (text) => removeServerEntry(text, name));
  return true;
}

function updateConfigFile(file: string, transformText: (text: string) => string): void {
  const text = readFileSync(file, "utf8");
  const bom = text.startsWith("\ufeff") ? "\ufeff" : "";
  saveFile(file, [Buffer.from(bom + transformText(text.slice(bom.length)))]);
}

/** Returns `text` without the entry `name`. jsonc-parser's `modify` would also remove the comments of adjacent entries. */
function removeServerEntry(text: string, name: string): string {
  const tree = parseTree(text);
  const property = tree && findNodeAtLocation(tree, ["mcpServers", name])?.parent;
  const siblings = property?.parent?.children;
  if (!property || !siblings) return text;
  const findCommaAfter = (node = property): number | undefined => {
    const scanner = createScanner(text, true);
    scanner.setPosition(node.offset + node.length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  };
  const previous = siblings[siblings.indexOf(property) - 1];
  const comma = findCommaAfter() ?? (previous && findCommaAfter(previous));
  const end = property.offset + property.length;
  const sliceWithoutComma = (from: number, to: number): string =>
    comma !== undefined && comma >= from && comma < to
      ? text.slice(from, comma) + text.slice(comma + 1, to)
      : text.slice(from, to);
  const [before, after] = [sliceWithoutComma(0, property.offset), sliceWithoutComma(end, text.length)];
  const leavesBlankLine = /^[ \t]*\r?\n/.test(after);
  // Recurse, because the key may be duplicated.
  return removeServerEntry((leavesBlankLine ? before.replace(/\r?\n[ \t]*$/, "") : before) + after, name);
}
