import type { Key as InkKey } from "ink";

/** `name` is like `enter`, `ctrl+a` or `alt+left`. Only `text` and `paste` carry text. */
export interface Key {
  name: string;
  text?: string;
  /** The name with `shift+`, if Shift was held with a character shortcut. Only keybindings.json distinguishes it. */
  shiftedName?: string;
}

const NAMED_KEYS: [keyof InkKey, string][] = [
  ["upArrow", "up"],
  ["downArrow", "down"],
  ["leftArrow", "left"],
  ["rightArrow", "right"],
  ["pageUp", "pageup"],
  ["pageDown", "pagedown"],
  ["home", "home"],
  ["end", "end"],
  ["return", "enter"],
  ["tab", "tab"],
  ["backspace", "backspace"],
  ["delete", "delete"],
];
const CONTROL_KEY_NAMES: Record<string, string> = { "\r": "enter", "\t": "tab", "\x1f": "ctrl+_" };
/** Combinations that extended protocols distinguish from the key that they produce in a legacy terminal. */
const LEGACY_EQUIVALENTS: Record<string, string> = {
  "ctrl+[": "escape",
  "ctrl+m": "enter",
  "ctrl+i": "tab",
  "ctrl+h": "backspace",
  "ctrl+/": "ctrl+_",
  "shift+backspace": "backspace",
};

const createNamedKey = (name: string): Key => ({ name: LEGACY_EQUIVALENTS[name] ?? name });

export const createPasteKey = (text: string): Key => ({ name: "paste", text: text.replace(/\r\n?/g, "\n") });

/** Converts one Ink input event to keys. Ink delivers keys that arrived in one chunk as a single `input`. */
export function parseKeys(input: string, key: Partial<InkKey>): Key[] {
  if (key.super || key.hyper || key.eventType === "release") return [];
  if (key.escape) return [{ name: "escape" }];
  const modifiers = (key.ctrl ? "ctrl+" : "") + (key.meta ? "alt+" : "");
  const keyName = NAMED_KEYS.find(([flag]) => key[flag])?.[1];
  if (keyName) return [createNamedKey(modifiers + (key.shift ? "shift+" : "") + keyName)];
  const character = input.toLowerCase();
  if (modifiers)
    return [
      { ...createNamedKey(modifiers + character), ...(key.shift && { shiftedName: `${modifiers}shift+${character}` }) },
    ];
  // A carriage return followed by text indicates a paste in a terminal without bracketed paste.
  if (/\r[^\r]/.test(input)) return [createPasteKey(input)];
  return (input.match(/\p{Cc}|\P{Cc}+/gu) ?? []).map((text) =>
    /\p{Cc}/u.test(text)
      ? { name: CONTROL_KEY_NAMES[text] ?? `ctrl+${String.fromCharCode(text.charCodeAt(0) + 96)}` }
      : { name: "text", text },
  );
}
