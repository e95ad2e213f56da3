import { parse, type SyntaxNode, type WordPart } from "unbash";

export type ShellNode = SyntaxNode | WordPart;

/** The properties that hold child nodes but are accessors, which `Object.values` omits. */
const LAZY_PROPERTIES = ["parts", "script", "value", "index", "body", "expression", "operand"];

/** Returns every node of the bash source `text`, including those in substitutions, each before its children. */
export function listShellNodes(text: string): ShellNode[] {
  const nodes = new Set<object>();
  function visitNode(node: unknown): void {
    if (typeof node !== "object" || node === null || nodes.has(node)) return;
    nodes.add(node);
    for (const child of [...Object.values(node), ...LAZY_PROPERTIES.map((name) => Reflect.get(node, name))])
      visitNode(child);
  }
  visitNode(parse(text));
  return [...nodes].filter((node): node is ShellNode => "type" in node);
}
