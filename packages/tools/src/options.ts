import type { Sandbox } from "./sandbox/sandbox.ts";

export interface ToolsOptions {
  cwd: string;
  /** The complete environment of child processes. */
  env: NodeJS.ProcessEnv;
  /** Runs each command as `shellPath -c command`. Default: bash. */
  shellPath?: string;
  /** A shell line that is prepended to each command. */
  shellCommandPrefix?: string;
  /** Without one, commands are not confined. */
  sandbox?: Sandbox;
  /** `grep` omits the files that a `read:` rule among these matches. */
  denyRules?: readonly string[];
}
