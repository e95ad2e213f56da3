import { execFileSync } from "node:child_process";
import { computeCallMetadata, EMPTY_VIEW, type ToolContext } from "@pilcrow/core";
import { onTestFinished } from "vitest";
import { createTools } from "../src/create-tools.ts";
import { AccessPolicy } from "../src/permissions/access-policy.ts";
import type { ApprovalRequest } from "../src/permissions/approval.ts";
import { createNetworkCheck } from "../src/permissions/network-check.ts";
import { createPermissionCheck, type PermissionMode } from "../src/permissions/permission-check.ts";
import { Sandbox } from "../src/sandbox/sandbox.ts";
import { createTempDirectory } from "./workspace.ts";

interface FixtureOptions {
  mode?: PermissionMode;
  rules?: string[];
  /** The user's answer to every request. Without one, the run cannot ask. */
  answer?: boolean;
  isEnabled?: boolean;
  /** Added to the environment. */
  variables?: Record<string, string>;
  /** The fixture of an earlier run, whose files this one uses. */
  previousRun?: ReturnType<typeof createTempDirectory>;
  /** Relative to the fixture's root directory. */
  layout?: { cwd?: string; temp?: string; pilcrowHome?: string; addedDirectory?: string };
}

/** Creates the tools and the permission check of a project that lies beside its home and temp directories. */
export function createSandboxFixture({
  mode = "auto",
  rules = [],
  answer,
  isEnabled = true,
  variables,
  layout,
  previousRun,
}: FixtureOptions = {}) {
  const { cwd = "project", temp = "tmp", pilcrowHome = "pilcrow", addedDirectory } = layout ?? {};
  const directory =
    previousRun ??
    createTempDirectory({
      [`${cwd}/a.txt`]: "old\n",
      [`${temp}/.keep`]: "",
      [`${pilcrowHome}/auth.json`]: "{}",
      [`${pilcrowHome}/sessions.db`]: "stored-session",
      [`${pilcrowHome}/skills/a/run.sh`]: "echo skill-output",
      "home/.ssh/id": "private-key",
      "home/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
      "outside/file": "original\n",
    });
  const { path } = directory;
  const env = { PATH: process.env.PATH, HOME: path("home"), TMPDIR: path(temp), ROOT: directory.cwd, ...variables };
  const asked: ApprovalRequest[] = [];
  const ask = answer === undefined ? undefined : async (request: ApprovalRequest) => asked.push(request) > 0 && answer;
  const getRules = () => rules;
  const addedDirectories = addedDirectory ? [path(addedDirectory)] : [];
  const sandbox = new Sandbox({
    policy: new AccessPolicy({ cwd: path(cwd), env, pilcrowHome: path(pilcrowHome), addedDirectories, getRules }),
    checkNetwork: createNetworkCheck({ getRules, ask }),
    isEnabled,
    ask,
  });
  const { tools, close } = createTools({ cwd: path(cwd), env, sandbox });
  onTestFinished(close);
  const createCheck = (checkMode: PermissionMode) =>
    createPermissionCheck({ sandbox, getMode: () => checkMode, getRules, ask });
  const { signal } = new AbortController();
  const context = { signal, view: EMPTY_VIEW, log: {}, maxBytes: 50_000, onOutput() {} } as unknown as ToolContext;
  let callCount = 0;

  /** Checks and runs a call as the loop does, and returns the text of its result. */
  async function callTool(name: string, args: object, callMode = mode): Promise<string> {
    const tool = tools.find((each) => each.name === name)!;
    const call = { id: `call-${++callCount}`, tool, args, metadata: computeCallMetadata(tool, args) };
    return (await createCheck(callMode)(call, signal)) ?? (await tool.run(args, context)).text;
  }

  return {
    ...directory,
    tools,
    close,
    asked,
    sandbox,
    callTool,
    checkPermission: createCheck(mode),
    runCommand: (command: string, callMode = mode) => callTool("bash", { command }, callMode),
    /** Runs `command` outside the sandbox, in the fixture's root directory. */
    runSetup: (command: string) =>
      execFileSync("bash", ["-ec", command], { cwd: directory.cwd, env, stdio: "pipe" }).toString(),
  };
}
