import type { Key } from "../keys.ts";

export const isCancelKey = ({ name }: Key): boolean => name === "escape" || name === "ctrl+c";

/** Collapses the whitespace of a paste, for a single-line field. Other keys are returned unchanged. */
export const toSingleLineKey = (key: Key): Key =>
  key.name === "paste" ? { ...key, text: key.text?.trim().replace(/\s+/g, " ") } : key;
