// Renders streaming Markdown. Rows that can no longer change are flushed, so that only a few rows are redrawn.
import type { MarkedToken, Tokens } from "marked";
import { sanitizeText } from "../lines.ts";
import { lexMarkdown } from "./lexer.ts";
import { renderBlock, renderCodeLines, renderListItem } from "./markdown.ts";

/** A paragraph longer than this is flushed in parts. */
const PARAGRAPH_LIMITS = { lines: 8, chars: 1500 };
/** A block that cannot be flushed in parts, like a table, is split into two blocks at this length. */
const MAX_BLOCK_CHARS = { block: 8000, code: 32_000 };
/** Flushed code lines are retained as highlighter context: until an empty line after `minLines`, or up to `maxLines`. */
const CODE_CONTEXT = { minLines: 20, maxLines: 80 };

export class MarkdownStream {
  #source = "";
  /** Defined if the first block of the source is partially flushed: the number of its flushed lines still in the source. */
  #flushedLineCount?: number;

  appendText(text: string): void {
    this.#source += sanitizeText(text);
  }

  /** Removes and returns the rows that are final. Each new block starts with an empty row. */
  flushFinalRows(width: number): string[] {
    const tokens = lexMarkdown(this.#source.slice(0, this.#source.lastIndexOf("\n") + 1));
    const lastIndex = tokens.findLastIndex(({ type }) => type !== "space");
    const completed = tokens.slice(0, Math.max(0, lastIndex));
    const raw = completed.map((token) => token.raw).join("");
    if (!this.#source.startsWith(raw)) return this.#splitOversizedBlock(width);
    const rows = this.#renderTokens(completed, width);
    if (rows.length || completed.some(({ type }) => type !== "space")) this.#flushedLineCount = undefined;
    this.#source = this.#source.slice(raw.length);
    return [...rows, ...this.#flushOpenBlock(tokens[lastIndex], width), ...this.#splitOversizedBlock(width)];
  }

  /** Returns the rows that may still change. */
  getPendingRows(width: number): string[] {
    return this.#renderTokens(lexMarkdown(this.#source), width);
  }

  /** Removes and returns all remaining rows. */
  flushAllRows(width: number): string[] {
    const rows = this.getPendingRows(width);
    this.#source = "";
    this.#flushedLineCount = undefined;
    return rows;
  }

  #renderTokens(tokens: readonly MarkedToken[], width: number): string[] {
    return tokens
      .filter(({ type }) => type !== "space")
      .flatMap((token, index) => {
        if (index || this.#flushedLineCount === undefined) return ["", ...renderBlock(token, width)];
        return token.type === "code"
          ? renderCodeLines(token, width).slice(this.#flushedLineCount).flat()
          : renderBlock(token, width);
      });
  }

  /** Returns `rows` of an unfinished block for flushing, and retains `source` as the remaining text. */
  #flushPartialBlock(rows: string[], source: string, lines = 0): string[] {
    const separatorRows = this.#flushedLineCount === undefined ? [""] : [];
    this.#source = source;
    this.#flushedLineCount = lines;
    return [...separatorRows, ...rows];
  }

  #flushOpenBlock(openToken: MarkedToken | undefined, width: number): string[] {
    if (openToken?.type === "code") return this.#flushCodeLines(openToken, width);
    if (openToken?.type === "list") return this.#flushListItems(openToken, width);
    return !openToken || openToken.type === "paragraph" ? this.#flushParagraph(width) : [];
  }

  #splitOversizedBlock(width: number): string[] {
    const source = this.#source;
    if (source.length <= MAX_BLOCK_CHARS.block) return [];
    const openToken = lexMarkdown(source).at(-1);
    const isFenced = openToken?.type === "code" && openToken.codeBlockStyle !== "indented";
    if (isFenced && source.length <= MAX_BLOCK_CHARS.code) return [];
    // The opening fence or the table header is repeated at the start of the next block.
    const tableHeaderLineCount = openToken?.type === "table" ? 2 : 0;
    const repeatedHeader = openToken?.raw.split(/(?<=\n)/, isFenced ? 1 : tableHeaderLineCount).join("") ?? "";
    const lineStart = source.lastIndexOf("\n") + 1;
    const splitIndex = source.length - lineStart < PARAGRAPH_LIMITS.chars ? lineStart : source.length;
    this.#source = source.slice(0, splitIndex);
    const rows = this.flushAllRows(width);
    this.#source = repeatedHeader.slice(0, PARAGRAPH_LIMITS.chars) + source.slice(splitIndex);
    return rows;
  }

  #flushCodeLines(token: Tokens.Code, width: number): string[] {
    const flushedCount = this.#flushedLineCount ?? 0;
    const texts = token.text.split("\n");
    // The last line is retained, so that the block is never empty.
    const finalCount = texts.length - 1;
    if (token.codeBlockStyle === "indented" || finalCount <= flushedCount) return [];
    const rows = renderCodeLines(token, width).slice(flushedCount, finalCount).flat();
    const indexAfterEmptyLine = texts.lastIndexOf("", finalCount - 1) + 1;
    let discardedCount = 0;
    if (finalCount > CODE_CONTEXT.maxLines) discardedCount = finalCount;
    else if (indexAfterEmptyLine > CODE_CONTEXT.minLines) discardedCount = indexAfterEmptyLine;
    return this.#flushPartialBlock(
      rows,
      this.#source.split("\n").toSpliced(1, discardedCount).join("\n"),
      finalCount - discardedCount,
    );
  }

  #flushListItems({ items }: Tokens.List, width: number): string[] {
    const completed = items.slice(0, -1);
    const raw = completed.map((item) => item.raw).join("");
    if (!raw || !this.#source.startsWith(raw)) return [];
    return this.#flushPartialBlock(
      completed.flatMap((item) => renderListItem(item, width)),
      this.#source.slice(raw.length),
    );
  }

  #flushParagraph(width: number): string[] {
    const source = this.#source;
    const lines = source.split("\n");
    if (lines.length <= PARAGRAPH_LIMITS.lines && source.length <= PARAGRAPH_LIMITS.chars) return [];
    // The last two lines are retained, since they may become a table header.
    const splitIndex =
      lines.length > 2 ? lines.slice(0, -2).join("\n").length + 1 : source.lastIndexOf(" ") + 1 || source.length;
    const [first, ...others] = lexMarkdown(source.slice(0, splitIndex));
    const isSafeSplit = /^(?:[\p{L}\p{N}]|$)/u.test(source.slice(splitIndex));
    if (first?.type !== "paragraph" || others.length || !isSafeSplit) return [];
    return this.#flushPartialBlock(renderBlock(first, width), source.slice(splitIndex));
  }
}
