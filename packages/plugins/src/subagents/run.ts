// Runs one sub-agent for the `subagent` tool or for `/review`.
import {
  describeCall,
  formatCount,
  formatTokens,
  type LoopEvent,
  type ToolContext,
  type ToolOutput,
} from "@pilcrow/core";
import type { PluginHost } from "@pilcrow/session";
import type { AgentDefinition } from "./definitions.ts";
import { buildChildPrompt } from "./prompts.ts";
import { formatReport } from "./report.ts";

export interface SubagentTask {
  title: string;
  prompt: string;
  isFork: boolean;
  isReadOnly: boolean;
  agent?: AgentDefinition;
}

/** Claude Code's files name a model by an alias such as `sonnet`. One that does not resolve falls back on the session's. */
async function resolveAgentModel(
  { workspace, model }: PluginHost,
  agent?: AgentDefinition,
): Promise<string | undefined> {
  if (!agent?.model) return undefined;
  const name = agent.model.toLowerCase();
  const availableRefs = (await workspace.models.list()).flatMap(({ available, ref }) => (available ? ref : []));
  const provider = `${model.ref.split("/")[0]}/`;
  const aliasMatches = availableRefs.filter((ref) => ref.startsWith(provider) && ref.toLowerCase().includes(name));
  const ref =
    availableRefs.find((each) => each.toLowerCase() === name) ??
    (aliasMatches.includes(model.ref)
      ? model.ref
      : aliasMatches.toSorted(new Intl.Collator("en", { numeric: true }).compare).at(-1));
  if (!ref) workspace.warn(`Agent ${agent.name}: model "${agent.model}" is not available, so it uses ${model.ref}.`);
  return ref;
}

export async function runSubagent(
  host: PluginHost,
  { title, prompt, isFork, isReadOnly, agent }: SubagentTask,
  { signal, onOutput, maxBytes }: Pick<ToolContext, "signal" | "onOutput" | "maxBytes">,
): Promise<ToolOutput> {
  let stepCount = 0;
  let contextTokens = 0;
  function reportProgress(event: LoopEvent): void {
    if (event.type === "request") [stepCount, contextTokens] = [stepCount + 1, event.tokens];
    if (event.type !== "tool_start") return;
    onOutput(
      `${formatCount(stepCount, "step")} · ${formatTokens(contextTokens)} tokens · ${describeCall(event.call, 80)}\n`,
    );
  }
  const result = await host.runChild({
    title,
    prompt: buildChildPrompt(prompt, isFork, isReadOnly, agent?.prompt),
    isFork,
    isReadOnly,
    model: await resolveAgentModel(host, agent),
    toolNames: agent?.toolNames,
    excludedToolNames: agent?.excludedToolNames,
    signal,
    onEvent: reportProgress,
  });
  return { text: formatReport(result, maxBytes), isError: result.outcome.status !== "done" };
}
