import { existsSync } from "node:fs";
import { type Attachment, attachFile, type Input } from "@pilcrow/session";

/** Returns true if `word` is an `@file` argument, and not a prompt like "@types/node is outdated". */
const isFileArgument = (arg: string): boolean =>
  /^@\S+$/.test(arg) || (arg.startsWith("@") && arg.length < 255 && existsSync(arg.slice(1)));

/** Parses `words` into prompts. Each `@file` is attached to the next prompt, or to the last if none follows. */
export function parsePromptArguments(args: readonly string[]): Input[] {
  const inputs: (Input & { attachments: Attachment[] })[] = [];
  let attachments: Attachment[] = [];
  for (const arg of args) {
    if (isFileArgument(arg)) {
      attachments.push(attachFile(".", arg.slice(1)));
    } else {
      inputs.push({ text: arg, attachments });
      attachments = [];
    }
  }
  if (attachments.length && !inputs.length) inputs.push({ text: "", attachments: [] });
  inputs.at(-1)?.attachments.push(...attachments);
  return inputs;
}
