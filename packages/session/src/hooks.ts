// Combines the hooks of several plugins into one of each.
import type { ContextEdit, Draft, LoopContext, Outcome, PendingCall, ToolOutput } from "@pilcrow/core";
import type { Hooks, PluginHost, TurnContext, TurnDecision } from "./plugin.ts";

export class HookRunner {
  readonly #plugins: readonly Hooks[];
  readonly #host: PluginHost;

  constructor(plugins: readonly Hooks[], host: PluginHost) {
    this.#plugins = plugins;
    this.#host = host;
  }

  /** Runs the hooks concurrently, and returns their notices in the order of the plugins. */
  async runBeforePrompt(text: string, context: TurnContext): Promise<Draft<"notice">[]> {
    const notices = await Promise.all(this.#plugins.map((plugin) => plugin.beforePrompt?.(text, context)));
    return notices.flatMap((pluginNotices) => pluginNotices ?? []);
  }

  async runBeforeSteering(text: string, signal: AbortSignal): Promise<Draft<"notice">[]> {
    const context = { host: this.#host, signal };
    const notices = await Promise.all(this.#plugins.map((plugin) => plugin.beforeSteering?.(text, context)));
    return notices.flatMap((pluginNotices) => pluginNotices ?? []);
  }

  async runBeforeStep(loop: LoopContext, signal: AbortSignal): Promise<void> {
    for (const plugin of this.#plugins) await plugin.beforeStep?.(loop, { host: this.#host, signal });
  }

  /** Returns the first denial reason. */
  async runBeforeToolCall(call: PendingCall, signal: AbortSignal): Promise<string | undefined> {
    for (const plugin of this.#plugins) {
      const denialReason = await plugin.beforeToolCall?.(call, { host: this.#host, signal });
      if (denialReason !== undefined) return denialReason;
    }
    return undefined;
  }

  /** Passes each hook the output of the one before. */
  async runAfterToolCall(call: PendingCall, output: ToolOutput, signal: AbortSignal): Promise<ToolOutput> {
    let currentOutput = output;
    for (const plugin of this.#plugins) {
      currentOutput =
        (await plugin.afterToolCall?.(call, currentOutput, { host: this.#host, signal })) ?? currentOutput;
    }
    return currentOutput;
  }

  async runBeforeContextEdit(edit: ContextEdit, signal: AbortSignal): Promise<void> {
    for (const plugin of this.#plugins) await plugin.beforeContextEdit?.(edit, { host: this.#host, signal });
  }

  /** Stops at the first hook that returns `feedback` for a turn whose status is `done`. */
  async runAfterTurn(outcome: Outcome, context: TurnContext): Promise<TurnDecision & { outcome: Outcome }> {
    let currentOutcome = outcome;
    for (const plugin of this.#plugins) {
      const result = await plugin.afterTurn?.(currentOutcome, context);
      currentOutcome = result?.outcome ?? currentOutcome;
      if (result?.feedback && currentOutcome.status === "done") return { ...result, outcome: currentOutcome };
      if (result?.isFinal) break;
    }
    return { outcome: currentOutcome };
  }
}
