// Uses only the 16 ANSI colours and no backgrounds, so that output is readable in light and dark themes.
import chalk, { Chalk, type ChalkInstance } from "chalk";

export type StyleFunction = (text: string) => string;

export const HAS_COLOR: boolean = !process.env.NO_COLOR;

// Ink's Text uses the default instance. Bold and dim must not depend on its detection of colour support.
chalk.level = 1;
export const colorChalk: ChalkInstance = new Chalk({ level: HAS_COLOR ? 1 : 0 });

const PALETTE = {
  accent: "magenta",
  code: "cyan",
  name: "blue",
  success: "green",
  warning: "yellow",
  error: "red",
} as const;

export type ColorRole = keyof typeof PALETTE;

/** The `color` prop of Ink's Text for each role. Empty with NO_COLOR. */
export const COLORS: Partial<Record<ColorRole, string>> = HAS_COLOR ? PALETTE : {};

/** Styles for text that is printed to the scrollback. */
export const style = {
  bold: chalk.bold,
  dim: chalk.dim,
  italic: chalk.italic,
  underline: chalk.underline,
  strikethrough: chalk.strikethrough,
  accent: colorChalk[PALETTE.accent],
  code: colorChalk[PALETTE.code],
  name: colorChalk[PALETTE.name],
  success: colorChalk[PALETTE.success],
  warning: colorChalk[PALETTE.warning],
  error: colorChalk[PALETTE.error],
} satisfies Record<string, StyleFunction>;

export const SEPARATOR: string = style.dim(" · ");
