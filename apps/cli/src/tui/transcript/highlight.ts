import { common, createLowlight } from "lowlight";
import { type StyleFunction, style } from "../style.ts";

/** Grammars can be very slow on minified code. */
const MAX_CHARS = 20_000;
const MAX_LINE_CHARS = 1000;

const SCOPES: [StyleFunction, string][] = [
  [style.accent, "keyword doctag selector-tag template-tag"],
  [style.success, "string regexp addition"],
  [style.code, "number literal built_in type symbol attr attribute variable selector-class"],
  [style.name, "title name section"],
  [style.dim, "comment quote meta"],
  [style.error, "deletion"],
];
const SCOPE_STYLES = new Map(
  SCOPES.flatMap(([applyStyle, names]) => names.split(" ").map((name) => [`hljs-${name}`, applyStyle])),
);

type Lowlight = ReturnType<typeof createLowlight>;
/** Created lazily for the first code block. */
let lowlight: Lowlight | undefined;
type Node = ReturnType<Lowlight["highlight"]>["children"][number];

function renderNode(node: Node, parentStyle?: StyleFunction): string {
  if (node.type === "text") return parentStyle ? parentStyle(node.value) : node.value;
  if (node.type !== "element") return "";
  const [scope = ""] = node.properties.className as string[];
  return node.children.map((child) => renderNode(child, SCOPE_STYLES.get(scope) ?? parentStyle)).join("");
}

/** Returns the lines of `code`, highlighted if `language` is registered and `code` is within the size limits. */
export function highlightCode(code: string, language: string): string[] {
  const lines = code.split("\n");
  const isWithinLimits = code.length <= MAX_CHARS && lines.every(({ length }) => length <= MAX_LINE_CHARS);
  lowlight ??= createLowlight(common);
  if (!isWithinLimits || !lowlight.registered(language)) return lines;
  const { children } = lowlight.highlight(language, code);
  return children
    .map((node) => renderNode(node))
    .join("")
    .split("\n");
}
