import { Command } from "commander";
import { defineFlags, type Flags, toSessionOptions } from "../flags.ts";

/** The run flags that apply to `acp`. The editor selects the session and receives the output. */
const ACP_FLAG_NAMES =
  "model baseUrl thinking contextMode contextBudget systemPrompt appendSystemPrompt tools permissions addDir allow sandbox extension approve memory maxTurns maxCost".split(
    " ",
  );

export function registerAcpCommand(command: Command, buildCompleteProgram: () => Promise<Command>): void {
  for (const option of defineFlags(new Command()).options) {
    if (ACP_FLAG_NAMES.includes(option.attributeName())) command.addOption(option);
  }
  command.option("--login", "run `pilcrow auth login` instead, as an editor's terminal sign-in does");
  command.action(async (flags: Flags & { login?: boolean }) => {
    if (flags.login) await (await buildCompleteProgram()).parseAsync(["auth", "login"], { from: "user" });
    else await (await import("../acp/serve.ts")).serveAcp(toSessionOptions(flags));
  });
}
