import { Text, type TextProps } from "ink";
import type { ReactNode } from "react";

/** One terminal row. It is truncated instead of wrapped, so that its section's height is predictable. */
export function Line({ children, ...textProps }: Omit<TextProps, "wrap">): ReactNode {
  // Ink gives an empty Text a height of 0.
  return (
    <Text {...textProps} wrap="truncate">
      {children || " "}
    </Text>
  );
}
