import { dirname } from "node:path";
import { type PendingCall, type PermissionCheck, resolveCallTarget } from "@pilcrow/core";
import { isWithin, resolveFilePath, resolvePath, resolveRealPath, statFile } from "../paths.ts";
import type { Confinement, Sandbox } from "../sandbox/sandbox.ts";
import { quoteShellWord } from "../shell/quote.ts";
import {
  type ApprovalRequest,
  DECLINED_ADVICE,
  formatAllowFlags,
  formatCannotAsk,
  type RequestApproval,
} from "./approval.ts";
import { getRuleValues, type Restrictions } from "./rules.ts";

export const PERMISSION_MODES = ["read-only", "ask", "auto"] as const;
export type PermissionMode = (typeof PERMISSION_MODES)[number];

export interface PermissionCheckOptions {
  sandbox: Sandbox;
  getMode(): PermissionMode;
  /** Returns the allow rules, such as `bash:git push`, `write:/some/dir` and `tool:name`. */
  getRules(): readonly string[];
  restrictions?: Restrictions;
  ask?: RequestApproval;
}

/** Why a call needs the user's approval. */
interface ApprovalReason extends Pick<ApprovalRequest, "summary" | "rules" | "reason"> {
  /** The flags that would allow the call if `rules` is empty. */
  fallbackFlags: string;
}

export function createPermissionCheck({
  sandbox,
  getMode,
  getRules,
  restrictions,
  ask,
}: PermissionCheckOptions): PermissionCheck {
  const { policy } = sandbox;
  const { cwd } = policy;

  async function checkWrite({ tool }: PendingCall, path: string): Promise<ApprovalReason | undefined> {
    const restriction = await policy.checkFileWrite(path);
    if (!restriction) return undefined;
    // An edit of a missing file fails anyway, and that error is more useful than a request for approval.
    if (tool.kind === "edit") statFile(path, cwd);
    const target = resolveRealPath(path);
    const request = { summary: `${tool.name} ${target}`, fallbackFlags: "--no-sandbox, for a command that writes it" };
    if (restriction === "protected") return { ...request, rules: [], reason: `${target} is protected` };
    if (restriction === "hook")
      return { ...request, rules: [], reason: `${target} is in a git hooks directory (core.hooksPath)` };
    const containsHome = isWithin(dirname(target), resolveRealPath(resolvePath(cwd, "~")));
    const rules = [`write:${containsHome ? target : dirname(target)}`];
    return { ...request, rules, reason: `${target} is outside the workspace` };
  }

  /** Returns why a command needs approval, given that it will run with `confinement`. */
  async function checkCommand(
    { metadata: { command = "", cwd: commandCwd = "." } }: PendingCall,
    confinement: Confinement,
    mode: PermissionMode,
  ): Promise<ApprovalReason | undefined> {
    const status = await sandbox.getStatus();
    if (confinement === "none" ? status.state === "disabled" && mode === "auto" : mode !== "ask") return undefined;
    const directory = resolveRealPath(resolveFilePath(cwd, commandCwd));
    const summary = directory === cwd ? command : `cd ${quoteShellWord(directory)} && ${command}`;
    const { matchCommandRules, matchCommandWords } = await import("./commands.ts");
    const isEscalation = confinement === "none" && status.state === "enforced";
    const ruleKind = isEscalation ? "unconfined" : "bash";
    // Rules apply only in this workspace: in another directory, the same command runs different scripts.
    const isInWorkspace = isWithin(cwd, directory);
    if (isInWorkspace && !isEscalation && getRuleValues(getRules(), "bash-exact").includes(command.trim()))
      return undefined;
    const allowedPrefixes = isInWorkspace ? getRuleValues(getRules(), ruleKind) : [];

    let reason = isInWorkspace ? "no rule allows this command" : `cwd ${directory} is outside the workspace`;
    let match = matchCommandRules(command, allowedPrefixes);
    if (isEscalation) reason = "the command would run outside the sandbox";
    else if (status.state === "unavailable") reason = `no sandbox can start (${status.reason})`;
    else if (confinement !== "none") {
      const commands = await (await import("./irreversible.ts")).listIrreversibleCommands(command, directory);
      match = matchCommandWords(
        commands.map(({ words }) => words),
        allowedPrefixes,
      );
      reason = `a rewind cannot undo this: ${[...new Set(commands.map((each) => each.reason))].join(", and ")}`;
    }
    if (match.allowed) return undefined;
    const rules = isInWorkspace ? match.prefixes.map((prefix) => `${ruleKind}:${prefix}`) : [];
    const needsNoSandbox = confinement === "none" && status.state !== "disabled";
    return { summary, rules, reason, fallbackFlags: `${needsNoSandbox ? "--no-sandbox " : ""}--permissions auto` };
  }

  function checkToolCall(call: PendingCall): ApprovalReason | undefined {
    const { name } = resolveCallTarget(call);
    if (getRuleValues(getRules(), "tool").includes(name)) return undefined;
    const summary = `${call.tool.name} ${JSON.stringify(call.args)}`;
    return { summary, rules: [`tool:${name}`], reason: `no rule allows ${name}`, fallbackFlags: "--permissions auto" };
  }

  function checkSecrets({
    tool,
    metadata: { kind, readPaths = [], changedPaths = [] },
  }: PendingCall): string | undefined {
    const paths = tool.effect === "execute" ? [] : [...readPaths, ...changedPaths];
    for (const path of kind === "search" && paths.length === 0 ? [cwd] : paths) {
      const secret = policy.findSecret(resolveFilePath(cwd, path), kind === "search");
      const advice = kind === "search" ? " Search a path that does not contain it." : "";
      if (secret) return `Not run: ${secret} holds credentials or sessions, which tools may not touch.${advice}`;
    }
    return undefined;
  }

  async function findRestriction(call: PendingCall, action: keyof Restrictions): Promise<string | undefined> {
    if (!restrictions?.[action].length) return undefined;
    return (await import("./restrictions.ts")).findRestriction(restrictions[action], call, cwd);
  }

  /** Returns why `call` may not run, unless the user approves it for `rule`. */
  async function checkAskRule(
    { id, tool, args, metadata }: PendingCall,
    rule: string,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const reason = `the ask rule "${rule}" matches this call`;
    if (!ask) return `Not run: ${reason}, and this run cannot ask the user. ${DECLINED_ADVICE}`;
    const summary = metadata.command ?? `${tool.name} ${metadata.changedPaths?.join(" ") || JSON.stringify(args)}`;
    const isApproved = await ask(
      { callId: id, tool: tool.name, kind: metadata.kind, args, summary, reason, rules: [] },
      signal,
    );
    return isApproved ? undefined : `Not run: the user declined. ${DECLINED_ADVICE}`;
  }

  return async (call, signal) => {
    const { id, tool, args, metadata } = call;
    if (tool.effect === "control") return undefined;
    const secretDenial = checkSecrets(call);
    if (secretDenial) return secretDenial;
    const denyRule = await findRestriction(call, "deny");
    if (denyRule) return `Not run: the deny rule "${denyRule}" matches this call. ${DECLINED_ADVICE}`;
    const askRule = await findRestriction(call, "ask");
    if (tool.effect === "read") return askRule && checkAskRule(call, askRule, signal);
    const { kind, changedPaths = [], command } = metadata;
    const mode = getMode();
    const isConfinable = sandbox.confinedTools.has(tool) && !Object(args).unconfined;
    const confinement = isConfinable ? await sandbox.selectConfinement(mode === "read-only") : "none";
    if (mode === "read-only" && confinement === "none") {
      const remedy = ask ? "/permissions" : "--permissions auto";
      return `Not run: permissions are read-only, and this ${tool.name} call can change things. The user can allow it with ${remedy}.`;
    }

    let approvalReasons: (ApprovalReason | undefined)[] = [];
    if (tool.effect === "write" && changedPaths.length) {
      approvalReasons = await Promise.all(changedPaths.map((path) => checkWrite(call, resolveFilePath(cwd, path))));
    } else if (command !== undefined) approvalReasons = [await checkCommand(call, confinement, mode)];
    else if (mode === "ask") approvalReasons = [checkToolCall(call)];
    // Any other approval of the call also satisfies `askRule`.
    const askDenial = askRule && !(ask && approvalReasons.some(Boolean)) && (await checkAskRule(call, askRule, signal));
    if (askDenial) return askDenial;
    for (const { fallbackFlags, ...request } of approvalReasons.filter((reason) => reason !== undefined)) {
      if (!ask)
        return `Not run: ${request.reason}. ${formatCannotAsk(formatAllowFlags(request.rules) || fallbackFlags)}`;
      const isApproved = await ask({ callId: id, tool: tool.name, kind, args, ...request }, signal);
      if (!isApproved) return `Not run: the user declined. ${DECLINED_ADVICE}`;
    }
    if (sandbox.confinedTools.has(tool))
      sandbox.grants.set(Object(args), { caller: { callId: id, tool: tool.name }, confinement });
    return undefined;
  };
}
