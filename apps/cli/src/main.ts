import { flushAndExit, getExitCode, reportError } from "./exit.ts";
import { expandShortFlags } from "./pi/flags.ts";
import { buildProgram } from "./program.ts";

export async function main(args: string[]): Promise<never> {
  // A closed pipe, as with `head`, must not abort the run.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

  try {
    const program = await buildProgram(args);
    await program.parseAsync(expandShortFlags(args), { from: "user" });
  } catch (error) {
    reportError(error);
    process.exitCode = getExitCode(error);
  }
  return flushAndExit();
}
