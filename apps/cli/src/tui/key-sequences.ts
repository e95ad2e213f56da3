// Rewrites the key sequences that Ink drops or misreads into kitty `CSI u` sequences that it decodes.

const MODIFIER = { shift: 1, alt: 2, ctrl: 4, meta: 32 };
const SHORTCUT_MODIFIERS = MODIFIER.alt | MODIFIER.ctrl | MODIFIER.meta;
// biome-ignore-start lint/suspicious/noControlCharactersInRegex: key sequences start with ESC
const MODIFY_OTHER_KEYS = /\x1b\[27;(\d+);(\d+)~/g;
/** `CSI code : shifted code : base layout code ; modifiers : event ; text u` */
const KITTY_KEY = /\x1b\[(\d+)(?::(\d*)(?::(\d+))?)?(?:;(\d*)([\d:;]*))?u/g;
const APPLICATION_KEYPAD = /\x1bO([j-yX])/g;
const INCOMPLETE_SEQUENCE = /\x1b\[\d[\d;:]{0,40}$/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: key sequences start with ESC
const FIRST_KEYPAD_CODE = 57399;
const KEYPAD_CHARACTERS = "0123456789./*-+\r=,";
/** For terminals that report no base layout code: the Russian and Greek letters, and the US keys that they are on. */
const LAYOUT_LETTERS = "йцукенгшщзхъфывапролджэячсмитьбюςερτυθιοπασδφγηξκλζχψωβνμ";
const US_LAYOUT_KEYS = "qwertyuiop[]asdfghjkl;'zxcvbnm,.wertyuiopasdfghjklzxcvbnm";

function normalizeKeySequences(input: string): string {
  return input
    .replace(APPLICATION_KEYPAD, (_, key: string) => (key === "X" ? "=" : String.fromCharCode(key.charCodeAt(0) - 64)))
    .replace(MODIFY_OTHER_KEYS, "\x1b[$2;$1u")
    .replace(KITTY_KEY, (_, code: string, shiftedCode = "", baseCode = "", modifierField = "", rest = "") => {
      const modifiers = Number(modifierField || 1) - 1;
      const resolvedCode = resolveKeyCode(Number(code), Number(shiftedCode), Number(baseCode), modifiers);
      return `\x1b[${resolvedCode};${modifiers + 1}${rest}u`;
    });
}

/** `shiftedCode` and `baseCode` are 0 if the terminal did not report them. */
function resolveKeyCode(code: number, shiftedCode: number, baseCode: number, modifiers: number): number {
  const keypadCharacter = KEYPAD_CHARACTERS[code - FIRST_KEYPAD_CODE];
  if (keypadCharacter) return keypadCharacter.charCodeAt(0);
  if (code === 8) return 127;
  if (code > 0x10ffff) return code;
  const character = String.fromCodePoint(code);
  // An ASCII key keeps its meaning, so that shortcuts follow the letters on Dvorak and AZERTY.
  if (modifiers & SHORTCUT_MODIFIERS && code > 127) {
    return baseCode || (US_LAYOUT_KEYS[LAYOUT_LETTERS.indexOf(character.toLowerCase())]?.charCodeAt(0) ?? code);
  }
  return modifiers & MODIFIER.shift ? shiftedCode || (character.toUpperCase().codePointAt(0) ?? code) : code;
}

/** Returns `stdin` with a `read` method that normalizes key sequences, also those that span two chunks. */
export function wrapKeyboardInput(stdin: NodeJS.ReadStream): NodeJS.ReadStream {
  let pendingInput = "";

  function readNormalized(): string | null {
    for (let chunk = stdin.read(); chunk !== null; chunk = stdin.read()) {
      const input = pendingInput + chunk;
      pendingInput = INCOMPLETE_SEQUENCE.exec(input)?.[0] ?? "";
      if (pendingInput !== input) return normalizeKeySequences(input.slice(0, input.length - pendingInput.length));
    }
    return null;
  }

  return new Proxy(stdin, {
    get(target, property) {
      const value: unknown = property === "read" ? readNormalized : Reflect.get(target, property);
      return typeof value === "function" ? value.bind(target) : value;
    },
  });
}
