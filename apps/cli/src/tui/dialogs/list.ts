export const MAX_LISTED_OPTIONS = 2000;
const PAGE_SIZE = 10;

export interface Option<Value> {
  value: Value;
  label: string;
  detail?: string;
}

/** Returns the selected index after the key `keyName`, or undefined if it is not a navigation key. */
export function moveSelection(selectedIndex: number, optionCount: number, keyName: string): number | undefined {
  if (keyName === "up" || keyName === "ctrl+p") return (selectedIndex + optionCount - 1) % (optionCount || 1);
  if (keyName === "down" || keyName === "ctrl+n") return (selectedIndex + 1) % (optionCount || 1);
  if (keyName === "pageup") return Math.max(0, selectedIndex - PAGE_SIZE);
  return keyName === "pagedown" ? Math.max(0, Math.min(optionCount - 1, selectedIndex + PAGE_SIZE)) : undefined;
}
