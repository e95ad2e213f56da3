const INLINE_ATTACHMENT = /<file name=("(?:[^"\\]|\\.)*")>\n.*?\n<\/file>(?:\n\n|$)/gsy;

/** Splits a stored user message into the text that was typed and the names of the files that precede it. */
export function splitUserMessage(text: string): { typedText: string; fileNames: string[] } {
  const fileNames = [...text.matchAll(INLINE_ATTACHMENT)].map(([, name = ""]) => name.slice(1, -1));
  return { typedText: text.replace(INLINE_ATTACHMENT, ""), fileNames };
}
