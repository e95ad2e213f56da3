// A Markdown lexer with limits on depth and paragraph length. Input beyond them is plain text, which bounds stack use and time.
import { getDefaults, Lexer, type MarkedToken, type Token, Tokenizer, type Tokens } from "marked";

const LIMITS = { depth: 16, paragraphChars: 5000 };

class GuardedTokenizer extends Tokenizer {
  /** Runs the slow pattern for setext headings only if a cheaper pattern matches first. */
  override lheading(source: string): Tokens.Heading | undefined {
    return /^.+(?:\n.+){0,8}\n {0,3}[=-]+ *$/my.test(source) ? super.lheading(source) : undefined;
  }
}

class BoundedLexer extends Lexer {
  #depth = 0;

  override blockTokens<List extends Token[]>(source: string, tokens = [] as Token[] as List, clipped = false): List {
    return this.#lexNested(source, tokens, () => super.blockTokens(source, tokens, clipped));
  }

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    if (source.length > LIMITS.paragraphChars) return appendPlainText(source, tokens);
    return this.#lexNested(source, tokens, () => super.inlineTokens(source, tokens));
  }

  #lexNested<List extends Token[]>(source: string, tokens: List, lexChildren: () => void): List {
    if (this.#depth >= LIMITS.depth) return appendPlainText(source, tokens);
    this.#depth++;
    lexChildren();
    this.#depth--;
    return tokens;
  }
}

function appendPlainText<List extends Token[]>(source: string, tokens: List): List {
  tokens.push({ type: "text", raw: source, text: source });
  return tokens;
}

export const lexMarkdown = (source: string): MarkedToken[] =>
  new BoundedLexer({ ...getDefaults(), tokenizer: new GuardedTokenizer() }).lex(source) as MarkedToken[];
