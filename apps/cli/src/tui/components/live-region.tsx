import { Box, type DOMElement, useApp, useCursor, useInput, usePaste, useStdout } from "ink";
import { type ReactNode, type Ref, useImperativeHandle } from "react";
import { type Frame, getTotalHeight } from "../frame.ts";
import { createPasteKey, type Key, parseKeys } from "../keys.ts";

export interface TerminalControls {
  suspendTerminal(task: () => Promise<void>): Promise<unknown>;
  /** Erases the rows of the frame and writes them again, without rendering. */
  rewriteFrame(): void;
}

interface LiveRegionProps {
  frame: Frame;
  onKey(key: Key): void;
  rootRef: Ref<DOMElement>;
  controlsRef: Ref<TerminalControls>;
}

/** The root component: reads keys, places the cursor, and clips the sections of `frame` to its viewport. */
export function LiveRegion({ frame, onKey, rootRef, controlsRef }: LiveRegionProps): ReactNode {
  const { suspendTerminal } = useApp();
  const { write } = useStdout();
  useImperativeHandle(controlsRef, () => ({ suspendTerminal, rewriteFrame: () => write("") }), [
    suspendTerminal,
    write,
  ]);
  useInput((input, key) => parseKeys(input, key).forEach(onKey));
  usePaste((text) => onKey(createPasteKey(text)));
  // An input method draws its composition text at the terminal's cursor.
  useCursor().setCursorPosition(frame.cursor);
  const isClipped = getTotalHeight(frame.sections) > frame.height;
  return (
    <Box ref={rootRef} flexDirection="column" height={frame.height} overflowY={isClipped ? "hidden" : "visible"}>
      <Box flexDirection="column" flexShrink={0} marginTop={-frame.firstRow}>
        {frame.sections.map(({ key, height, element }) => (
          <Box key={key} flexDirection="column" flexShrink={0} height={height}>
            {element}
          </Box>
        ))}
      </Box>
    </Box>
  );
}
