/** Returns `text` quoted as one literal word of a shell command. */
export const quoteShellWord = (text: string): string =>
  /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
