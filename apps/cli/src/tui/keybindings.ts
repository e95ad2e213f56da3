// Applies keybindings.json, which has Pi's format, by translating each configured key to its action's default key.
import path from "node:path";
import { readConfig } from "@pilcrow/session";
import * as z from "zod";
import type { Key } from "./keys.ts";

/** The default keys of each action. An action without any is translated to its own id. */
type Actions = Record<string, string>;

const EDITING_ACTIONS: Actions = {
  "tui.editor.cursorLeft": "left ctrl+b",
  "tui.editor.cursorRight": "right ctrl+f",
  "tui.editor.cursorWordLeft": "alt+left ctrl+left alt+b",
  "tui.editor.cursorWordRight": "alt+right ctrl+right alt+f",
  "tui.editor.cursorLineStart": "home ctrl+a",
  "tui.editor.cursorLineEnd": "end ctrl+e",
  "tui.editor.deleteCharBackward": "backspace",
  "tui.editor.deleteCharForward": "delete ctrl+d",
  "tui.editor.deleteWordBackward": "ctrl+w alt+backspace ctrl+backspace",
  "tui.editor.deleteWordForward": "alt+d alt+delete",
  "tui.editor.deleteToLineStart": "ctrl+u",
  "tui.editor.deleteToLineEnd": "ctrl+k",
  "tui.editor.yank": "ctrl+y",
};
const SCOPES = {
  main: {
    ...EDITING_ACTIONS,
    "tui.editor.cursorUp": "up ctrl+p",
    "tui.editor.cursorDown": "down ctrl+n",
    "tui.editor.undo": "ctrl+- ctrl+_",
    "tui.input.newLine": "shift+enter ctrl+j ctrl+enter",
    "tui.input.submit": "enter",
    "tui.input.tab": "tab",
    "app.interrupt": "escape",
    "app.clear": "ctrl+c",
    "app.exit": "ctrl+d",
    "app.suspend": "ctrl+z",
    "app.editor.external": "ctrl+g",
    "app.clipboard.pasteImage": "ctrl+v alt+v",
    "app.model.select": "ctrl+l",
    "app.model.cycleForward": "",
    "app.model.cycleBackward": "",
    "app.thinking.cycle": "shift+tab",
    "app.tools.expand": "ctrl+o",
    "app.message.followUp": "alt+enter",
    "app.message.dequeue": "alt+up",
    "app.message.copy": "",
    "app.prompts.search": "ctrl+r",
    "app.session.new": "",
    "app.session.tree": "",
    "app.session.fork": "",
    "app.session.resume": "",
  },
  dialog: {
    ...EDITING_ACTIONS,
    "tui.select.up": "up",
    "tui.select.down": "down",
    "tui.select.pageUp": "pageup",
    "tui.select.pageDown": "pagedown",
    "tui.select.confirm": "enter",
    "tui.select.cancel": "escape ctrl+c",
  },
} satisfies Record<string, Actions>;
/** These apply only with `--models`, since Ctrl+P otherwise moves the cursor up. */
const CYCLE_BINDINGS: [string, string[]][] = [
  ["app.model.cycleForward", ["ctrl+p"]],
  ["app.model.cycleBackward", ["ctrl+shift+p", "alt+p"]],
];

const MODIFIERS = ["ctrl", "alt", "shift"];
const KEY_ALIASES: Record<string, string> = { esc: "escape", return: "enter", space: " " };
const NAMED_KEY = /^(escape|enter|tab|backspace|delete|home|end|pageup|pagedown|up|down|left|right)$/;

/** Returns `text` in the form of `Key.name`, or undefined if Pilcrow cannot receive that key. */
function normalizeKeyName(text: string): string | undefined {
  const modifiers = text
    .trim()
    .toLowerCase()
    .split(/\+(?!$)/);
  const lastPart = modifiers.pop() ?? "";
  const name = KEY_ALIASES[lastPart] ?? lastPart;
  const isCharacterShortcut = name.length === 1 && (modifiers.includes("ctrl") || modifiers.includes("alt"));
  if (modifiers.some((modifier) => !MODIFIERS.includes(modifier)) || !(isCharacterShortcut || NAMED_KEY.test(name)))
    return undefined;
  return [...MODIFIERS.filter((modifier) => modifiers.includes(modifier)), name].join("+");
}

export class Keybindings {
  /** The keys of each action that is configured. */
  readonly bindings: ReadonlyMap<string, readonly string[]>;

  constructor(bindings: Iterable<[string, string[]]> = []) {
    this.bindings = new Map(bindings);
  }

  /** Returns the key that has, by default, the effect that `key` is configured to have in `scope`. */
  translateKey(key: Key, scope: keyof typeof SCOPES): Key {
    if (this.bindings.size === 0 || key.text !== undefined) return key;
    const actions = Object.entries(SCOPES[scope]).map(([id, keys]) => ({
      id,
      defaults: keys.split(" "),
      keys: this.bindings.get(id),
    }));
    const findReboundAction = (name = ""): (typeof actions)[number] | undefined =>
      actions.find(({ keys, defaults }) => keys?.includes(name) && !defaults.includes(name));
    const reboundAction = findReboundAction(key.shiftedName) ?? findReboundAction(key.name);
    const defaultActions = actions.filter(({ defaults }) => defaults.includes(key.name));
    const retainedActions = defaultActions.filter(({ keys }) => keys?.includes(key.name) ?? true);
    if (!reboundAction && retainedActions.length === defaultActions.length) return key;
    const action = reboundAction ?? retainedActions[0];
    // The default key of `app.exit` also deletes a character.
    return { name: (action?.id !== "app.exit" && action?.defaults[0]) || action?.id || "unbound" };
  }
}

/** Reads keybindings.json. The returned function adds the keys that cycle through models if `hasModelCycle` is true. */
export function loadKeybindings(
  home: string,
  warn: (message: string) => void,
): (hasModelCycle: boolean) => Keybindings {
  const file = path.join(home, "keybindings.json");
  const { $schema: _schema, ...config } =
    readConfig(file, z.record(z.string(), z.union([z.string(), z.array(z.string())]))) ?? {};
  const configured = Object.entries(config).flatMap(([id, keys]): [string, string[]][] => {
    if (!Object.hasOwn(SCOPES.main, id) && !Object.hasOwn(SCOPES.dialog, id)) {
      warn(`${file}: Pilcrow has no action "${id}".`);
      return [];
    }
    const names = [keys].flat().flatMap((text) => {
      const name = normalizeKeyName(text);
      if (!name) warn(`${file}: ${id}: the key "${text}" is not supported.`);
      return name ?? [];
    });
    // An action whose keys are all unsupported keeps its defaults.
    return names.length || [keys].flat().length === 0 ? [[id, names]] : [];
  });
  const configuredKeys = new Set(configured.flatMap(([, keys]) => keys));
  const cycleBindings = CYCLE_BINDINGS.map(([id, keys]): [string, string[]] => [
    id,
    keys.filter((name) => !configuredKeys.has(name)),
  ]);
  return (hasModelCycle) => new Keybindings([...(hasModelCycle ? cycleBindings : []), ...configured]);
}
