import type { DOMElement } from "ink";

type DomNode = DOMElement["childNodes"][number];

const getTextContent = (node: DomNode): string =>
  node.nodeName === "#text" ? node.nodeValue : node.childNodes.map(getTextContent).join("");

/** Returns the untruncated text of the first `rowCount` rows under `root`, from Ink's last layout. */
export function readRows(root: DOMElement, rowCount: number): string[] {
  const rows = Array<string>(rowCount).fill("");
  function visitNode(node: DomNode, parentX: number, parentY: number): void {
    if (node.nodeName === "#text" || !node.yogaNode) return;
    const y = parentY + node.yogaNode.getComputedTop();
    if (y >= rowCount) return;
    const x = parentX + node.yogaNode.getComputedLeft();
    if (node.nodeName !== "ink-text") for (const child of node.childNodes) visitNode(child, x, y);
    // Of several texts in one row, the last determines the row's width.
    else if (y >= 0) rows[y] = (" ".repeat(x) + getTextContent(node)).trimEnd();
  }
  visitNode(root, 0, 0);
  return rows;
}
