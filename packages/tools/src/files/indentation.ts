/** The indentation of one line in `oldText`, and of the line that it matches in the file. */
export type IndentPair = readonly [oldIndent: string, fileIndent: string];

/**
 * Returns a function that converts an indentation of `newText` to the file's convention. Returns undefined if `pairs`
 * show that `oldText` nests its lines differently from the file.
 */
export function createIndentConverter(pairs: readonly IndentPair[]): ((indent: string) => string) | undefined {
  const fileIndents = new Map(pairs);
  if (pairs.some(([oldIndent, fileIndent]) => fileIndents.get(oldIndent) !== fileIndent)) return undefined;
  if (pairs.every(([oldIndent, fileIndent]) => oldIndent === fileIndent)) return (indent) => indent;
  const levels = [...fileIndents].sort(([a], [b]) => a.length - b.length);
  const fileWidths = levels.map(([, fileIndent]) => fileIndent.length);
  if (fileWidths.some((width, index) => width <= (fileWidths[index - 1] ?? -1))) return undefined;

  const [outerOld, outerFile] = levels[0] ?? ["", ""];
  const [innerOld, innerFile] = levels.at(-1) ?? ["", ""];
  const character = innerFile[0] ?? innerOld[0] ?? " ";
  let scale = 1;
  if (innerOld.length > outerOld.length)
    scale = (innerFile.length - outerFile.length) / (innerOld.length - outerOld.length);
  else if (innerOld && !innerOld.startsWith(character)) scale = innerFile.length / innerOld.length;

  return (indent) => {
    const fileIndent = fileIndents.get(indent);
    if (fileIndent !== undefined) return fileIndent;
    const usesOtherCharacter = indent !== "" && innerOld !== "" && indent[0] !== innerOld[0];
    if (usesOtherCharacter) return indent;
    return character.repeat(Math.max(0, Math.round(innerFile.length + (indent.length - innerOld.length) * scale)));
  };
}
