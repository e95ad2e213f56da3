// Finds the session that a run continues.
import { statSync } from "node:fs";
import { type LogReader, UsageError } from "@pilcrow/core";
import { openMemoryStore, type SessionInfo, type SessionLog } from "@pilcrow/store";
import { resolvePath } from "@pilcrow/tools";
import type { SessionOptions } from "./options.ts";
import type { PersistedSessionConfig } from "./session-config.ts";
import type { Workspace } from "./workspace.ts";

/** `through` is the id of the last entry that a fork copies. */
export type ResumeTarget = SessionInfo & { through?: number };

export async function findResumeTarget(
  workspace: Workspace,
  options: SessionOptions,
): Promise<ResumeTarget | undefined> {
  const { cwd, warn } = workspace;
  const sessionName = options.session ?? options.fork;
  if ([options.continue, options.session, options.fork, options.ephemeral].filter(Boolean).length > 1) {
    throw new UsageError("Use only one of --continue, --session, --fork and --no-session.");
  }
  if (options.sessionId !== undefined) {
    if (options.continue || sessionName !== undefined || options.name || !options.sessionId.trim()) {
      throw new UsageError("--session-id needs a name, and excludes --continue, --session, --fork and --name.");
    }
    const projectSessions = options.ephemeral ? [] : workspace.store().list({ cwd });
    return projectSessions.find(({ id, name }) => id === options.sessionId || name === options.sessionId);
  }
  if (sessionName === undefined) return options.continue ? workspace.store().findLatest(cwd) : undefined;
  const file = resolvePath(cwd, sessionName);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return workspace.store().find(sessionName, cwd);
  const { importTranscript } = await import("@pilcrow/store/import");
  const onProblem = (line: number, message: string) => warn(`${sessionName}:${line}: ${message}`);
  const { info, fileEntryCount } = await importTranscript(workspace.store(), file, { cwd, onProblem });
  // An earlier import of the file may have been continued since, so a fork copies only the imported entries.
  return { ...info, through: options.fork ? fileEntryCount : undefined };
}

export function readPersistedConfig(log: LogReader, through?: number): PersistedSessionConfig {
  const [setup] = log.entries({ types: ["setup"], through, newestFirst: true });
  return setup ? { ...setup.choices, model: setup.model, contextMode: setup.mode } : {};
}

export function openLog(workspace: Workspace, options: SessionOptions, resumeTarget?: ResumeTarget): SessionLog {
  const { cwd } = workspace;
  if (options.ephemeral) return openMemoryStore().create({ cwd });
  if (!resumeTarget) return workspace.store().create({ cwd, name: options.sessionId });
  return options.fork
    ? workspace.store().fork(resumeTarget.id, { cwd, through: resumeTarget.through })
    : workspace.store().open(resumeTarget.id);
}
