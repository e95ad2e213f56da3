import { createHeadingSection } from "../components/dialog-heading.tsx";
import { createHintSection } from "../components/hint.tsx";
import { createOptionListSection } from "../components/option-list.tsx";
import { createTextField } from "../components/text-field.tsx";
import type { Display, Pane } from "../display.ts";
import { applyKey, createBuffer, type TextBuffer } from "../editor/buffer.ts";
import { composeFrame, createSpacer, type Frame, getScrollOffset, getTotalHeight } from "../frame.ts";
import { createPasteKey, type Key } from "../keys.ts";
import { isCancelKey, toSingleLineKey } from "./dialog-keys.ts";
import { moveSelection, type Option } from "./list.ts";

const MAX_VISIBLE_OPTIONS = 12;
/** With fewer options, the search field is hidden until the user types. */
const MIN_SEARCHABLE_OPTIONS = 5;

interface Question {
  title: string;
  /** An explanation below the title. */
  text?: string;
  /** For a dialog that the user did not request: input that matches no option is forwarded to the composer. */
  isUnprompted?: boolean;
}

interface Choice<Value> extends Question {
  options: readonly Option<Value>[];
  /** The initially selected value. */
  current?: Value;
  query?: string;
}

/** `unmatchedKeys` holds the keys to forward to the composer. */
type CloseHandler<Value> = (value: Value | undefined, unmatchedKeys: readonly Key[]) => void;

/** Returns the options whose label or detail contains every word of `query`. */
function filterOptions<Value>(options: readonly Option<Value>[], query: string): Option<Value>[] {
  const words = query.toLowerCase().split(/\s+/);
  return options.filter(({ label, detail }) =>
    words.every((word) => `${label} ${detail ?? ""}`.toLowerCase().includes(word)),
  );
}

class ChoiceDialog<Value> implements Pane {
  readonly #choice: Choice<Value>;
  readonly #onClose: CloseHandler<Value>;
  readonly #typedKeys: Key[] = [];
  #query: TextBuffer;
  #options: readonly Option<Value>[];
  #selectedIndex: number;
  #isForwarding = false;

  constructor(choice: Choice<Value>, onClose: CloseHandler<Value>) {
    this.#choice = choice;
    this.#onClose = onClose;
    this.#query = createBuffer(choice.query ?? "");
    this.#options = filterOptions(choice.options, this.#query.text);
    const currentIndex = this.#options.findIndex(({ value }) => value === choice.current);
    this.#selectedIndex = Math.max(0, currentIndex);
  }

  getFrame(width: number, maxHeight: number): Frame {
    const above = [createSpacer("top"), createHeadingSection(this.#choice, width)];
    // The search field, the position label and the hint use 3 rows.
    const maxRows = Math.max(1, Math.min(MAX_VISIBLE_OPTIONS, maxHeight - getTotalHeight(above) - 3));
    const list = this.#options.length
      ? createOptionListSection(this.#options, this.#selectedIndex, width, maxRows)
      : createHintSection("options", "Nothing matches.");
    const hint = createHintSection("hint", "↑↓ to move · enter to choose · esc to cancel");
    if (this.#query.text || this.#choice.options.length >= MIN_SEARCHABLE_OPTIONS) {
      return composeFrame(
        { above, ...createTextField(this.#query, "Type to search", width), below: [list, hint] },
        maxHeight,
      );
    }
    const selectedRow = this.#selectedIndex - getScrollOffset(this.#selectedIndex, this.#options.length, maxRows);
    return composeFrame(
      { above, focused: list, cursor: { x: 0, y: Math.max(0, selectedRow) }, below: [hint] },
      maxHeight,
    );
  }

  handleKey(key: Key): void {
    const isEnter = key.name === "enter";
    const selectedOption = isEnter ? this.#options[this.#selectedIndex] : undefined;
    const nextIndex = moveSelection(this.#selectedIndex, this.#options.length, key.name);
    if (selectedOption || isCancelKey(key)) {
      this.#onClose(selectedOption?.value, this.#isForwarding ? this.#typedKeys : []);
    } else if (nextIndex !== undefined) {
      this.#selectedIndex = nextIndex;
    } else if (isEnter) {
      this.#typedKeys.push(createPasteKey("\n"));
    } else {
      this.#typedKeys.push(key);
      this.#editQuery(key);
    }
  }

  #editQuery(key: Key): void {
    const previousText = this.#query.text;
    this.#query = applyKey(this.#query, toSingleLineKey(key));
    if (this.#query.text === previousText) return;
    const { options, isUnprompted = false } = this.#choice;
    const matches = filterOptions(options, this.#query.text);
    this.#isForwarding = isUnprompted && matches.length === 0;
    this.#options = this.#isForwarding ? options : matches;
    // While keys are forwarded no option is selected, so the Enter that ends a prompt does not answer the dialog.
    this.#selectedIndex = this.#isForwarding ? -1 : 0;
  }
}

/** Returns the value of the option that the user selects, or undefined if the user cancels. */
export function showChoiceDialog<Value>(display: Display, choice: Choice<Value>): Promise<Value | undefined> {
  return display.openDialog<Value>(
    (closeDialog) =>
      new ChoiceDialog(choice, (value, unmatchedKeys) => {
        display.bufferKeysForMain(unmatchedKeys);
        closeDialog(value);
      }),
  );
}

/** `noLabel` is selected initially, so that an accidental Enter declines. */
export function showConfirmDialog(
  display: Display,
  question: Question,
  noLabel: string,
  yesLabel: string,
): Promise<boolean | undefined> {
  const options = [
    { value: false, label: noLabel },
    { value: true, label: yesLabel },
  ];
  return showChoiceDialog(display, { ...question, options });
}
