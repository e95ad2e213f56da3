import { formatTokens } from "@pilcrow/core";
import type { CommandContext, CommandResult } from "../plugin.ts";

/** An interactive front end shows each context edit itself, so it gets no message. */
export function describeLastEdit({ host, ui }: CommandContext): CommandResult {
  const edit = host.log.get(host.view.lastEditId);
  if (ui || edit?.type !== "edit") return undefined;
  return {
    message: `${edit.description}: ${formatTokens(edit.tokensBefore)} → ${formatTokens(edit.tokensAfter)} tokens`,
  };
}
