import { existsSync } from "node:fs";
import { getErrorMessage, UsageError } from "@pilcrow/core";
import type { SessionLog } from "@pilcrow/store";
import { findUnknownModelOverrides } from "./config/context.ts";
import { selectInitialModel } from "./model-cycle.ts";
import type { SessionOptions } from "./options.ts";
import { type ResolvedConfig, resolveConfig } from "./resolve-config.ts";
import { findResumeTarget, openLog, type ResumeTarget, readPersistedConfig } from "./resume-target.ts";
import { createRuntime, type PluginLoader, type Runtime } from "./runtime.ts";
import { Session } from "./session.ts";
import type { SessionConfig } from "./session-config.ts";
import { openWorkspace, type Workspace } from "./workspace.ts";

/** Opens a new or stored session with a runtime of its own. Nothing is written unless the model and settings are valid. */
export async function openSession(options: SessionOptions, loadPlugins: PluginLoader): Promise<Session> {
  let workspace = openWorkspace(options);
  let runtime: Runtime | undefined;
  let log: SessionLog | undefined;
  async function releaseResources(): Promise<void> {
    await runtime?.close();
    if (log?.isStoreDetached()) throw await (await import("./store-recovery.ts")).recoverSession(workspace, log);
    log?.close();
    workspace.close();
  }

  try {
    const resumeTarget = await findResumeTarget(workspace, options);
    if (resumeTarget && !options.fork && resumeTarget.cwd !== workspace.cwd && existsSync(resumeTarget.cwd)) {
      workspace.warn(`This session works in ${resumeTarget.cwd}. To continue it here, use --fork.`);
      workspace.close();
      workspace = openWorkspace({ ...options, cwd: resumeTarget.cwd });
    }
    await warnAboutIgnoredSettings(workspace);
    runtime = await createRuntime(workspace, options, loadPlugins);
    // The models are resolved before the log is created, and read its id at each request.
    let sessionId: string | undefined;
    const resolvedConfig = await resolveInitialConfig(runtime, () => sessionId, resumeTarget);
    await runtime.approvals.requireSandbox(resolvedConfig.loopFields.tools);
    log = openLog(workspace, options, resumeTarget);
    sessionId = log.info.id;
    if (options.name) log.rename(options.name);
    const session = new Session(log, runtime, resolvedConfig, releaseResources);
    for (const plugin of runtime.plugins) await plugin.attach?.(session);
    return session;
  } catch (error) {
    await releaseResources();
    throw error;
  }
}

async function warnAboutIgnoredSettings(workspace: Workspace): Promise<void> {
  const { ignoredUntrusted, warn } = workspace;
  if (ignoredUntrusted.length)
    warn(`This project is not trusted, so ignoring ${ignoredUntrusted.join(", ")}. Use --approve to trust it.`);
  for (const message of await findUnknownModelOverrides(workspace)) warn(message);
}

/** Resolves the configuration from the options, then the resumed session, then the settings, in that precedence. */
async function resolveInitialConfig(
  runtime: Runtime,
  getSessionId: () => string | undefined,
  resumeTarget?: ResumeTarget,
): Promise<ResolvedConfig> {
  const { options, workspace, strategies } = runtime;
  const { model, thinking } = await selectInitialModel(runtime, resumeTarget !== undefined);
  const { contextBudget, tools, systemPrompt, appendSystemPrompt, baseUrl, customModel } = options;
  const contextMode = options.contextMode ?? (workspace.env.PILCROW_CONTEXT_MODE || undefined);
  const optionConfig: SessionConfig = {
    model,
    thinking,
    contextMode,
    contextBudget,
    tools,
    systemPrompt,
    appendSystemPrompt,
  };
  const { hadBaseUrl, ...storedConfig } = resumeTarget
    ? readPersistedConfig(workspace.store().read(resumeTarget.id), resumeTarget.through)
    : {};
  if (storedConfig.contextMode && !contextMode && !strategies.some(({ name }) => name === storedConfig.contextMode)) {
    workspace.warn(
      `This session's context mode "${storedConfig.contextMode}" is not available, so it changes to the default.`,
    );
    storedConfig.contextMode = undefined;
  }
  if (baseUrl) storedConfig.model = undefined;
  if (storedConfig.model && !model && !customModel) {
    // A fallback model would send the session to an endpoint that the user has not selected for it.
    if (hadBaseUrl) {
      throw new UsageError(
        `This session used ${storedConfig.model} through --base-url. Give that again, or choose with --model.`,
      );
    }
    await workspace.models.resolve(storedConfig.model, {}).catch((error) => {
      throw new UsageError(
        `This session used ${storedConfig.model}. ${getErrorMessage(error)}\nChoose a model with --model.`,
      );
    });
  }
  const changes = Object.entries(optionConfig).filter(([, value]) => value !== undefined);
  return resolveConfig(runtime, { ...storedConfig, ...Object.fromEntries(changes) }, getSessionId);
}
