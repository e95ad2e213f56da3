// Forking Node takes milliseconds, in proportion to its memory, so a persistent bash process forks each command's shell.
// If Pilcrow is killed, that process terminates the process groups that it started.
import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, lstatSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { getByteLength, PilcrowError } from "@pilcrow/core";
import { statIfExists } from "../paths.ts";
import { signalGroup } from "../process-group.ts";
import type { Denial } from "../sandbox/denials.ts";
import { openOutputPipe } from "./output-pipe.ts";
import { quoteShellWord } from "./quote.ts";

/** Linux limits one argument to 128 KB. */
const MAX_INLINE_BYTES = 64 * 1024;
const KILL_AFTER_MS = 250;
/** A launcher that takes longer to open a file after an aborted command is terminated. */
const PROBE_TIMEOUT_MS = 3000;
/** The id of an empty process group can be reused, so such ids are removed from the list at this interval. */
const PRUNE_EVERY_MS = 5000;

/** Matches a program's name and arguments that have no variables, operators or redirections. `time` is a keyword. */
const PLAIN_COMMAND_PATTERN = /^(?!time\b)([a-z][\w.+-]*)(?: +(?:[\w@%+:,./=*-]|'[^']*'|"[^"$`\\]*")+)* *$/;

// Descriptor 3 carries no data: EOF on it signals that Pilcrow has exited, even while a command runs.
// `set -m` gives the job a process group of its own. `hash` does not record a builtin. Descriptor 2 is /dev/null.
const LAUNCHER_SCRIPT = `
_groups= _directory=
_prune() {
  local _group _alive=
  for _group in $_groups; do kill -0 -- -$_group && _alive="$_alive $_group"; done
  _groups=$_alive
}
_pipe() { _directory=$1; command -p mkfifo "$1/output" || mkfifo "$1/output"; echo $?; }
_probe() { : </dev/null; echo 0; }
_resume() { false; }
_standby() { :; }
_is_program() { [ -n "$1" ] && hash -r && hash -- "$1" && hash -t -- "$1" >&2 && hash -r; }
_fork() {
  set -m
  (cd -- "$1" && unset OLDPWD && shift && "$@") <&2 >"$_directory/output" 2>&1 3<&- &
  _pid=$!
  set +m
}
_run() {
  if _is_program "$4"; then _fork "$1" eval "exec $3"
  else _resume "$@" || _fork "$1" exec "$2" -c "$3"
  fi
  _groups="$_groups $_pid"
  echo $_pid
  wait $_pid
  echo $?
  _prune
  _standby
}
_end() {
  trap '' TERM PIPE EXIT
  _groups="$_groups $(jobs -pr)"
  for _group in $_groups; do kill -TERM -- -$_group; done
  command -p rm -rf -- "$_directory"
  command -p sleep ${KILL_AFTER_MS / 1000}
  for _group in $_groups; do kill -KILL -- -$_group; done
  exit
}
{ read -r -u 3; kill -TERM $$; } >/dev/null &
trap _end TERM PIPE EXIT
`;

// In the Linux sandbox, each file that bash opens at start-up costs a round trip to the supervisor. So the next command's
// shell starts in advance, and reads its directory, output path and command from a pipe. `read` takes a byte at a time,
// so a long command starts a shell of its own.
const STANDBY_SCRIPT = `
_standby() {
  [ -z "$_shell_PID$BASH_ENV" ] || return
  set -m
  coproc _shell {
    exec bash -c 'for _name in _cwd _output _command; do IFS= read -rd "" -u 4 $_name || exit; done; exec 4<&- >"$_output" 2>&1; cd -- "$_cwd" || exit; unset OLDPWD _name _cwd _output; SECONDS=0; eval "$_command"' 4<&0 </dev/null >/dev/null 3<&-
  }
  set +m
}
_resume() {
  [ "$2" = bash ] && [ \${#3} -le 2048 ] && _pid=$_shell_PID && [ -n "$_pid" ] &&
    printf '%s\\0' "$1" "$_directory/output" "$3" >&\${_shell[1]}
}
_standby
`;

export interface LaunchOptions {
  cwd: string;
  shell: string;
  command: string;
  /** True if `shell` is bash with default options and no functions, so that a plain command can start without it. */
  isDefaultShell?: boolean;
  /** Terminates the command's process group. */
  signal: AbortSignal;
  /** The bytes are valid only during the call. */
  onBytes(bytes: Buffer): void;
  /** In a sandbox, resolves to the reason why the command may not connect to `host`. */
  checkHost?(host: string): Promise<string | undefined>;
  onDenial?(denial: Denial): void;
  /** In a sandbox, asks the user to accept changes to protected files. Without it, git cannot replace such files. */
  approveCheckout?(summary: string): Promise<boolean>;
}

/** Runs one command at a time. */
export interface Launcher {
  readonly isAlive: boolean;
  /** Resolves to the exit code, or undefined if the launcher itself was killed. */
  run(launch: LaunchOptions): Promise<number | undefined>;
  close(): void;
}

/** A bash process that reads commands from `input`. Its descriptors 1 and 3 are pipes to this process. */
export interface LauncherProcess {
  child: ChildProcess;
  input: Socket | undefined;
  /** Starts each command's shell in advance. It needs bash 4. */
  hasStandbyShell?: boolean;
}

/** `-p` ignores functions, options and start-up files from the environment. */
export const getLauncherCommand = (): [string, ...string[]] => [
  existsSync("/bin/bash") ? "/bin/bash" : "bash",
  "--norc",
  "-p",
  "-s",
];

export function spawnUnconfinedShell(env: NodeJS.ProcessEnv): LauncherProcess {
  const [program, ...args] = getLauncherCommand();
  // `detached` removes the controlling terminal.
  const child = spawn(program, args, { cwd: "/", env, detached: true, stdio: ["pipe", "pipe", "ignore", "pipe"] });
  return { child, input: child.stdio?.[0] as Socket | undefined };
}

/** Creates the launcher's named pipes in `tempDirectory`. */
export function startLauncher({ child, input, hasStandbyShell }: LauncherProcess, tempDirectory: string): Launcher {
  const [, replies, , parentLivenessPipe] = (child.stdio ?? []) as unknown as (Socket | undefined)[];
  let failureReason = "its launcher was killed";
  let isAlive = true;
  let directory: string | undefined;
  child.on("error", (error) => {
    failureReason = error.message;
    close();
  });
  child.on("exit", close).unref();
  if (!input || !replies || !parentLivenessPipe) throw new PilcrowError("Cannot start bash: too many open files.");
  for (const stream of [input, replies, parentLivenessPipe]) stream.on("error", close).unref();
  replies.on("end", close);
  const lines = createInterface({ input: replies });
  const lineIterator = lines[Symbol.asyncIterator]();
  const pruneTimer = setInterval(() => input.write("_prune\n"), PRUNE_EVERY_MS).unref();
  const sendCommand = (...words: string[]): boolean => input.write(`${words.map(quoteShellWord).join(" ")}\n`);
  input.write(hasStandbyShell ? LAUNCHER_SCRIPT + STANDBY_SCRIPT : LAUNCHER_SCRIPT);

  async function readNumber(): Promise<number | undefined> {
    const { done, value } = await lineIterator.next();
    return done ? undefined : Number(value);
  }

  function removePipeDirectory(): void {
    if (directory) rmSync(directory, { recursive: true, force: true });
    directory = undefined;
  }

  async function ensurePipeDirectory(): Promise<string> {
    if (directory && statIfExists(join(directory, "output"), lstatSync)?.isFIFO()) return directory;
    removePipeDirectory();
    const created = mkdtempSync(join(tempDirectory, "pilcrow-shell-"));
    directory = created;
    sendCommand("_pipe", created);
    if ((await readNumber()) === 0) return created;
    removePipeDirectory();
    throw new PilcrowError(`Cannot start bash: ${isAlive ? `mkfifo failed in ${tempDirectory}` : failureReason}.`);
  }

  async function run({
    cwd,
    shell,
    isDefaultShell,
    command,
    signal,
    onBytes,
  }: LaunchOptions): Promise<number | undefined> {
    const pipeDirectory = await ensurePipeDirectory();
    if (signal.aborted) return undefined;
    const script = getByteLength(command) > MAX_INLINE_BYTES && join(pipeDirectory, randomUUID());
    if (script) writeFileSync(script, command, { flag: "wx" });
    const pipe = openOutputPipe(join(pipeDirectory, "output"), onBytes);
    const program = (isDefaultShell && !script && PLAIN_COMMAND_PATTERN.exec(command)?.[1]) || "";
    sendCommand("_run", cwd, shell, script ? `. ${quoteShellWord(script)}` : command, program);
    const group = await readNumber();
    const code = group && group > 1 ? await waitForExit(group, signal) : undefined;
    if (signal.aborted) await terminateIfUnresponsive();
    // Use a new pipe next time, so that a background process does not write into the next command's output.
    if ((await pipe.finish()) === "held" || script) removePipeDirectory();
    return code;
  }

  async function waitForExit(group: number, signal: AbortSignal): Promise<number | undefined> {
    const terminateGroup = (): void => {
      signalGroup(group, "SIGTERM");
      // Sent after the delay even if the shell has exited, so that its children have time to remove their lock files.
      setTimeout(signalGroup, KILL_AFTER_MS, group, "SIGKILL");
    };
    if (signal.aborted) terminateGroup();
    else signal.addEventListener("abort", terminateGroup);
    const code = await readNumber();
    signal.removeEventListener("abort", terminateGroup);
    if (code === undefined) terminateGroup();
    return code;
  }

  /** The sandbox opens files on behalf of its processes, and an open that blocks can outlast the aborted command. */
  async function terminateIfUnresponsive(): Promise<void> {
    const timer = setTimeout(() => {
      if (child.pid) signalGroup(child.pid, "SIGKILL");
      close();
    }, PROBE_TIMEOUT_MS);
    sendCommand("_probe");
    await readNumber();
    clearTimeout(timer);
  }

  function close(): void {
    if (!isAlive) return;
    isAlive = false;
    clearInterval(pruneTimer);
    lines.close();
    for (const stream of [input, replies, parentLivenessPipe]) stream?.destroy();
    removePipeDirectory();
  }

  return {
    get isAlive() {
      return isAlive;
    },
    run,
    close,
  };
}
