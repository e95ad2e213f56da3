import { convertProcessSignalToExitCode } from "node:util";
import { NoModelError } from "@pilcrow/providers";
import { type Input, openWorkspace, type SessionOptions, type Workspace } from "@pilcrow/session";
import { EXIT_CODES } from "../exit.ts";
import { type Flags, toSessionOptions } from "../flags.ts";
import { offerMigrationOnFirstRun } from "../migrate/first-run-offer.ts";
import { parsePromptArguments } from "../prompts.ts";
import { App } from "./app.ts";
import { isCommand } from "./commands/screen-commands.ts";
import { Display } from "./display.ts";
import { createInfoBlock } from "./lines.ts";
import { MainPane } from "./main-pane.ts";

/** Runs the terminal interface until the user quits. Returns the exit code. */
export async function runInteractive(args: readonly string[], flags: Flags): Promise<number> {
  const prompts = parsePromptArguments(args);
  const options = toSessionOptions(flags);
  if (!options.ephemeral) await offerMigrationOnFirstRun();
  const workspace = openWorkspace(options);
  const exitCode = Promise.withResolvers<number>();
  const display = new Display();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      // While the terminal is suspended, SIGINT is meant for the external editor.
      if (signal === "SIGINT" && display.isSuspended) return;
      exitCode.resolve(convertProcessSignalToExitCode(signal));
    });
  }
  for (const event of ["end", "error"]) process.stdin.on(event, () => exitCode.resolve(EXIT_CODES.failed));
  // An uncaught exception runs the normal cleanup, which restores the terminal and ends child processes, before it is reported.
  process.on("uncaughtException", exitCode.reject);
  const app = new App(display, workspace, options, () => exitCode.resolve(EXIT_CODES.done));
  try {
    startSession(app, workspace, options, flags, prompts).catch(exitCode.reject);
    return await exitCode.promise;
  } finally {
    try {
      const isResumable = display.mainPane && !options.ephemeral && app.session.log.info.title;
      const resumableSessionId = isResumable ? app.session.id : undefined;
      await app.close();
      if (resumableSessionId) display.printBlock(createInfoBlock(`To go on: pilcrow --session ${resumableSessionId}`));
    } finally {
      display.close();
      app.terminalStatus.restoreTitle();
      workspace.close();
    }
  }
}

async function startSession(
  app: App,
  workspace: Workspace,
  options: SessionOptions,
  flags: Flags,
  prompts: Input[],
): Promise<void> {
  const { display } = app;
  const { continue: continueLatest, fork, name } = options;
  let { session } = options;
  if (workspace.ignoredUntrusted.length && options.approve !== false)
    await (await import("./first-run.ts")).askForTrust(display, workspace);
  if (flags.resume) {
    session = await (await import("./dialogs/session-picker.ts")).pickSession(display, workspace);
    if (!session) return app.quit();
  }
  for (;;) {
    try {
      await app.openSession({ continue: continueLatest, session, sessionId: options.sessionId, fork, name });
      break;
    } catch (error) {
      if (!(error instanceof NoModelError)) throw error;
      if (!(await (await import("./first-run.ts")).setUpModel(display, options))) return app.quit();
    }
  }
  display.showMainPane(new MainPane(app));
  await submitSequentially(app, prompts);
}

/** Submits `prompts` in order. A command waits for the preceding prompts; other prompts are queued as follow-ups. */
async function submitSequentially(app: App, prompts: Input[]): Promise<void> {
  let lastSubmission: Promise<void> | undefined;
  for (const { text, attachments } of prompts) {
    if (isCommand(text)) await lastSubmission;
    lastSubmission = app.submitDraft({ text, typedText: text }, true, { attachments });
    if (isCommand(text)) await lastSubmission;
  }
}
