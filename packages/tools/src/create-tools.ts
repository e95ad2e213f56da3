import {
  defineTool,
  type LogReader,
  normalizeEditArguments,
  type Tool,
  type ToolContext,
  type ToolOutput,
} from "@pilcrow/core";
import { runRead } from "./files/read.ts";
import type { ToolsOptions } from "./options.ts";
import type { BashArgs } from "./parameters.ts";
import * as schemas from "./parameters.ts";
import { ProcessTable } from "./processes/process-table.ts";
import { DESCRIPTIONS } from "./prompts.ts";
import type { CommandGrant, Confinement } from "./sandbox/sandbox.ts";
import { CommandExecutor } from "./shell/command-executor.ts";

export interface Toolbox {
  tools: Tool[];
  executor: CommandExecutor;
  /** Returns the background processes of the session whose log is `log`. */
  getProcessTable(log: LogReader): ProcessTable;
  /** Runs a command as the `bash` tool does, but with `confinement` and without a permission check. */
  runCommand(args: BashArgs, confinement: Confinement, context: CommandContext): Promise<ToolOutput>;
  /** Loads and starts what the first command with `confinement` would otherwise wait for. */
  prepareCommands(confinement: Confinement): Promise<void>;
  /** Terminates every process that the tools started. */
  close(): void;
}

type CommandContext = Pick<ToolContext, "signal" | "onOutput">;

/** Creates the built-in tools, whose modules load on first call. */
export function createTools(options: ToolsOptions): Toolbox {
  const { cwd, sandbox } = options;
  const executor = new CommandExecutor(options);
  const processTables = new WeakMap<LogReader, ProcessTable>();
  const getProcessTable = (log: LogReader): ProcessTable =>
    processTables.getOrInsertComputed(log, () => new ProcessTable());
  let bashModule: Promise<typeof import("./shell/bash.ts")> | undefined;
  function loadBash(): NonNullable<typeof bashModule> {
    bashModule ??= import("./shell/bash.ts");
    return bashModule;
  }

  async function runGrantedCommand(
    args: BashArgs,
    grant: CommandGrant,
    table: ProcessTable,
    context: CommandContext,
  ): Promise<ToolOutput> {
    return (await loadBash()).runBash({ cwd, sandbox, executor, table, grant }, args, context);
  }

  const bashTool = defineTool({
    name: "bash",
    kind: "command",
    description: DESCRIPTIONS.bash,
    parameters: schemas.bashParameters,
    effect: "execute",
    run(args, context) {
      // A call that has bypassed the permission check gets the strictest confinement.
      const grant = sandbox?.grants.get(args) ?? { confinement: sandbox ? "read-only" : "none" };
      return runGrantedCommand(args, grant, getProcessTable(context.log), context);
    },
  });
  sandbox?.confinedTools.add(bashTool);

  const tools: Tool[] = [
    defineTool({
      name: "read",
      kind: "read",
      description: DESCRIPTIONS.read,
      parameters: schemas.readParameters,
      effect: "read",
      isPrefetchable: true,
      run: (args, context) => runRead(cwd, args, context),
    }),
    defineTool({
      name: "write",
      kind: "write",
      description: DESCRIPTIONS.write,
      parameters: schemas.writeParameters,
      effect: "write",
      run: async (args, context) => (await import("./files/write.ts")).runWrite(cwd, args, context),
    }),
    defineTool({
      name: "edit",
      kind: "edit",
      description: DESCRIPTIONS.edit,
      parameters: schemas.editParameters,
      normalizeArguments: normalizeEditArguments,
      effect: "write",
      run: async (args, context) => (await import("./files/edit.ts")).runEdit(cwd, args, context),
    }),
    bashTool,
    defineTool({
      name: "process",
      description: DESCRIPTIONS.process,
      parameters: schemas.processParameters,
      effect: "read",
      concurrency: "sequential",
      run: async (args, context) =>
        (await import("./processes/process-tool.ts")).runProcessTool(getProcessTable(context.log), args, context),
    }),
    defineTool({
      name: "grep",
      kind: "search",
      description: DESCRIPTIONS.grep,
      parameters: schemas.grepParameters,
      effect: "read",
      isPrefetchable: true,
      run: async (args, context) => (await import("./search/grep.ts")).runGrep(options, args, context),
    }),
    defineTool({
      name: "find",
      kind: "list",
      description: DESCRIPTIONS.find,
      parameters: schemas.findParameters,
      effect: "read",
      isPrefetchable: true,
      run: async (args, context) => (await import("./search/find.ts")).runFind(options, args, context),
    }),
    defineTool({
      name: "ls",
      kind: "list",
      description: DESCRIPTIONS.ls,
      parameters: schemas.lsParameters,
      effect: "read",
      isPrefetchable: true,
      run: async (args, context) => (await import("./search/ls.ts")).runLs(options, args, context),
    }),
  ];
  return {
    tools,
    executor,
    getProcessTable,
    runCommand: (args, confinement, context) => runGrantedCommand(args, { confinement }, new ProcessTable(), context),
    async prepareCommands(confinement) {
      await Promise.all([executor.prepare(confinement), loadBash()]);
    },
    close: () => executor.close(),
  };
}
