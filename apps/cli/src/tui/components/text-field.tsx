import type { TextBuffer } from "../editor/buffer.ts";
import { layOutBuffer } from "../editor/layout.ts";
import type { CursorPosition, Section } from "../frame.ts";
import { GUTTER_WIDTH, InputLine } from "./input-line.tsx";

/** Returns a single-row input that shows the cursor's row of `buffer`, or `placeholder` if `buffer` is empty. */
export function createTextField(
  buffer: TextBuffer,
  placeholder: string,
  width: number,
): { focused: Section; cursor: CursorPosition } {
  const { rows, cursor } = layOutBuffer(buffer, width - GUTTER_WIDTH, 1);
  const element = buffer.text ? <InputLine text={rows[0] ?? ""} /> : <InputLine text={placeholder} isDim />;
  return { focused: { key: "field", height: 1, element }, cursor: { x: cursor.x + GUTTER_WIDTH, y: 0 } };
}
