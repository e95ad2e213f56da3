// The models that an evaluation can run on.

import type { Model } from "@pilcrow/core";
import { getDefaultModelRef, openWorkspace, type WorkspaceOptions } from "@pilcrow/session";
import { createCliFixture } from "@pilcrow/testkit";
import type { Evaluation } from "./evaluation.ts";
import { createScriptedModel } from "./scripted-model.ts";

/** Resolves a model from the user's Pilcrow configuration. */
export function resolveConfiguredModel(
  ref?: string,
  baseUrl?: string,
  workspaceOptions?: WorkspaceOptions,
): Promise<Model> {
  const { models, settings } = openWorkspace({ warn: console.error, ...workspaceOptions });
  const sessionId = crypto.randomUUID();
  const options = {
    baseUrl,
    thinking: settings.defaultThinkingLevel,
    retry: settings.retry,
    getSessionId: () => sessionId,
  };
  return models.resolve(ref ?? (baseUrl ? undefined : getDefaultModelRef(settings)), options);
}

/** Returns the scripted model behind a loopback provider that counts tokens, caches prefixes and rejects overflows. */
export async function openScriptedModel(
  evaluation: Evaluation,
  window: number,
  summaryMs: number,
): Promise<Model & AsyncDisposable> {
  const fixture = await createCliFixture({ ...createScriptedModel(evaluation, summaryMs), window, record: false });
  const model = await resolveConfiguredModel(undefined, undefined, { cwd: fixture.work, env: fixture.env });
  return { info: model.info, complete: (...args) => model.complete(...args), [Symbol.asyncDispose]: fixture.close };
}

/** Returns `model` with its output limited to `maxOutput`, since a small model often generates until the limit. */
export function limitOutput(model: Model, maxOutput: number): Model {
  return { info: { ...model.info, maxOutput }, complete: (...args) => model.complete(...args) };
}
