// Separates reasoning that a server leaves in the reply text, such as `<think>…</think>`, from the answer.
import type { Part } from "@pilcrow/core";

export interface TextSegment {
  kind: "text" | "thinking";
  text: string;
}

const CLOSING_TAGS = new Map([
  ["<think>", "</think>"],
  ["<thinking>", "</thinking>"],
  ["<thought>", "</thought>"],
  ["<reasoning>", "</reasoning>"],
  ["<seed:think>", "</seed:think>"],
  ["[THINK]", "[/THINK]"],
  ["◁think▷", "◁/think▷"],
]);
const OPENING_TAGS = [...CLOSING_TAGS.keys()];
const CODE = /```[\s\S]*?(?:```|$)|`[^`\n]*`/g;

/** Splits streamed text into answer and reasoning. An opening tag counts at the start of a line, outside code fences. */
export class ThinkTagSplitter {
  #buffer = "";
  #closingTag?: string;
  /** The answer text of the current line that has been emitted. */
  #line = "";
  #isInFence = false;
  #skipsWhitespace = false;

  /** Returns the segments that `chunk` completes. Text that may be the start of a tag is buffered. */
  push(chunk: string): TextSegment[] {
    this.#buffer += chunk;
    const segments: TextSegment[] = [];
    for (let length = -1; this.#buffer && this.#buffer.length !== length;) {
      length = this.#buffer.length;
      const kind = this.#closingTag ? "thinking" : "text";
      const text = this.#closingTag ? this.#readReasoning(this.#closingTag) : this.#readAnswerLine();
      const lastSegment = segments.at(-1);
      if (lastSegment?.kind === kind) lastSegment.text += text;
      else if (text) segments.push({ kind, text });
    }
    return segments;
  }

  /** Returns the buffered text at the end of the stream. */
  flush(): TextSegment[] {
    const text = this.#consume(this.#buffer.length);
    return text ? [{ kind: this.#closingTag ? "thinking" : "text", text }] : [];
  }

  #consume(length: number): string {
    const text = this.#buffer.slice(0, length);
    this.#buffer = this.#buffer.slice(length);
    return text;
  }

  #readReasoning(closingTag: string): string {
    const tagIndex = this.#buffer.indexOf(closingTag);
    if (tagIndex < 0) {
      const prefixIndex = this.#buffer.lastIndexOf(closingTag.charAt(0));
      const endsInPrefix = prefixIndex >= 0 && closingTag.startsWith(this.#buffer.slice(prefixIndex));
      return this.#consume(endsInPrefix ? prefixIndex : this.#buffer.length);
    }
    this.#closingTag = undefined;
    this.#skipsWhitespace = true;
    return this.#consume(tagIndex + closingTag.length).slice(0, tagIndex);
  }

  #readAnswerLine(): string {
    if (this.#skipsWhitespace) {
      this.#buffer = this.#buffer.trimStart();
      this.#skipsWhitespace = !this.#buffer;
    }
    if (!this.#line && !this.#isInFence) {
      const lineStart = this.#buffer.replace(/^ {1,3}/, "");
      const openingTag = OPENING_TAGS.find((tag) => lineStart.startsWith(tag));
      if (openingTag) {
        this.#buffer = lineStart.slice(openingTag.length);
        this.#closingTag = CLOSING_TAGS.get(openingTag);
      }
      if (openingTag || OPENING_TAGS.some((tag) => tag.startsWith(lineStart))) return "";
    }
    const text = this.#consume(this.#buffer.indexOf("\n") + 1 || this.#buffer.length);
    this.#line += text;
    if (text.endsWith("\n")) {
      if (/^\s*(```|~~~)[^`]*$/.test(this.#line)) this.#isInFence = !this.#isInFence;
      this.#line = "";
    }
    return text;
  }
}

/** Returns `text` with code spans and fenced blocks replaced by spaces, so that indexes are unchanged. */
export function maskCode(text: string): string {
  return text.replace(CODE, (code) => " ".repeat(code.length));
}

/** Returns `parts` with the tagged reasoning of each text part moved into a thinking part before it. */
export function extractTaggedReasoning(parts: readonly Part[]): Part[] {
  return parts.flatMap((part): Part[] => {
    if (part.type !== "text") return [part];
    const splitter = new ThinkTagSplitter();
    const segments = [...splitter.push(restoreOpeningTag(part.text)), ...splitter.flush()];
    const joinSegments = (kind: TextSegment["kind"]): string =>
      segments.map((segment) => (segment.kind === kind ? segment.text : "")).join("");
    const reasoning = joinSegments("thinking").trim();
    const answerPart = { ...part, text: joinSegments("text") };
    return reasoning ? [{ type: "thinking", text: reasoning }, answerPart] : [answerPart];
  });
}

/** Some chat templates end the prompt with `<think>`, so that the reply contains only the closing tag. */
function restoreOpeningTag(text: string): string {
  if (!text.includes("</think>")) return text;
  const prose = maskCode(text);
  const closingIndex = prose.search(/^<\/think>|(?<! )<\/think>(?![ .,;:)"'])|<\/think>[ \t]*$/m);
  return closingIndex < 0 || prose.slice(0, closingIndex).includes("<think>") ? text : `<think>${text}`;
}
