import { UsageError } from "@pilcrow/core";
import type { Choice, UserInterface } from "../plugin.ts";

/** Returns the option whose label is `label`, or the user's selection if `label` is empty. Without `ui`, `label` is required. */
export async function selectOption<Value>(
  ui: Pick<UserInterface, "choose"> | undefined,
  label: string,
  choice: Choice<Value>,
): Promise<Value | undefined> {
  if (!label && ui) return ui.choose(choice);
  const option = choice.options.find((each) => each.label.toLowerCase() === label.toLowerCase());
  if (!option) throw new UsageError(`Choose one of: ${choice.options.map((each) => each.label).join(", ")}.`);
  return option.value;
}
