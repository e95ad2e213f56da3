import path from "node:path";
import { stripControlSequences, UsageError } from "@pilcrow/core";
import { connectServers, describeServers, signInToMcpServer, signOutOfMcpServer } from "@pilcrow/plugins/mcp";
import { getHomeDirectory, openWorkspace } from "@pilcrow/session";
import { addMcpServer, removeMcpServer } from "@pilcrow/tools/mcp";
import type { Command } from "commander";
import { EXIT_CODES, printWarning } from "../exit.ts";
import { collectValues } from "../flags.ts";
import { printJson } from "./sessions/shared.ts";
import { stdioSignInPrompt } from "./sign-in-prompt.ts";

interface AddFlags {
  local?: boolean;
  url?: string;
  header?: string[];
  env?: string[];
  cwd?: string;
}

const LOCAL_OPTION = ["-l, --local", "in this project's .pilcrow/mcp.json, not in your own"] as const;

export function registerMcpCommand(command: Command): void {
  command
    .command("add")
    .description("add a server, or replace the one of that name")
    .argument("<name>")
    .argument("[command...]", "a stdio server's program and arguments, after --")
    .option("--url <url>", "a streamable HTTP server")
    .option("--header <name=value>", "a header for each request (repeatable)", collectValues)
    .option("--env <name=value>", "a variable for the program (repeatable)", collectValues)
    .option("--cwd <directory>", "where the program runs")
    .option(...LOCAL_OPTION)
    .showHelpAfterError("Put -- before the server's program, so that its flags stay its own.")
    .action(addServer);
  command
    .command("remove")
    .description("remove a server")
    .argument("<name>")
    .option(...LOCAL_OPTION)
    .action((name: string, { local }: { local?: boolean }) => {
      const file = getConfigPath(local);
      const hint = local ? "" : " --local removes one of this project's.";
      if (!removeMcpServer(file, name)) throw new UsageError(`${file} has no server "${name}".${hint}`);
      console.log(stripControlSequences(`Removed ${name} from ${file}.`));
    });
  command
    .command("list")
    .description("connect to each server and print its tools")
    .option("-a, --approve", "trust this project's servers for this run")
    .option("--json", "print JSON")
    .action(listServers);
  command
    .command("login")
    .description("sign in to an HTTP server with OAuth")
    .argument("<name>")
    .option("-a, --approve", "trust this project's servers for this run")
    .action(async (name: string, { approve }: { approve?: boolean }) => {
      await signInToMcpServer(openWorkspace({ approve, warn: printWarning }), name, stdioSignInPrompt);
      console.log(stripControlSequences(`Signed in to ${name}.`));
    });
  command
    .command("logout")
    .description("remove a server's stored tokens")
    .argument("<name>")
    .option("-a, --approve", "trust this project's servers for this run")
    .action(async (name: string, { approve }: { approve?: boolean }) => {
      const hadTokens = await signOutOfMcpServer(openWorkspace({ approve, warn: printWarning }), name);
      console.log(
        stripControlSequences(`${hadTokens ? "Removed the stored" : "There are no stored"} tokens of ${name}.`),
      );
    });
}

const getConfigPath = (local?: boolean): string =>
  path.resolve(local ? ".pilcrow" : getHomeDirectory(process.env), "mcp.json");

function addServer(name: string, [command, ...args]: string[], { local, url, header, env, cwd }: AddFlags): void {
  if (!command === !url) throw new UsageError("Give either a command, after --, or --url.");
  const address = url ?? command ?? "";
  const isUrl = /^https?:\/\//i.test(address);
  if (command && isUrl) throw new UsageError(`${command} is an address. Give it with --url.`);
  if (url && !isUrl && !url.startsWith("$")) throw new UsageError("--url must start with http:// or https://.");
  if (url ? env || cwd : header) throw new UsageError("--header goes with --url, and --env and --cwd with a command.");
  const file = getConfigPath(local);
  const config = {
    command,
    args: args.length ? args : undefined,
    env: parsePairs(env),
    cwd,
    url,
    headers: parsePairs(header),
  };
  const replaced = addMcpServer(file, name, config);
  const hint = local ? " It runs once this project is trusted, as with --approve." : "";
  console.log(stripControlSequences(`${replaced ? `Replaced ${name} in` : `Added ${name} to`} ${file}.${hint}`));
}

function parsePairs(assignments?: string[]): Record<string, string> | undefined {
  const entries = assignments?.map((pair) => {
    const [, name, value = ""] = /^([^=:\s]+)(?:=|:\s*)(.*)$/s.exec(pair) ?? [];
    if (!name) throw new UsageError("Write --env and --header as name=value.");
    return [name, value];
  });
  return entries && Object.fromEntries(entries);
}

async function listServers({ approve, json }: { approve?: boolean; json?: boolean }): Promise<void> {
  const problems: string[] = [];
  const workspace = openWorkspace({ approve, warn: printWarning });
  const ignoredFiles = workspace.ignoredUntrusted.filter((name) => name.endsWith("mcp.json"));
  for (const file of ignoredFiles)
    printWarning(`This project is not trusted, so ignoring ${file}. Use --approve to trust it.`);
  const mcp = await connectServers({ ...workspace, warn: (message) => problems.push(message) });
  try {
    const servers = await mcp.getStatus();
    const unreportedProblems = problems.filter((problem) => !servers.some(({ error }) => error === problem));
    for (const problem of unreportedProblems) printWarning(problem);
    if (json) await printJson(servers);
    else if (servers.length || !(problems.length || ignoredFiles.length))
      console.log(stripControlSequences(describeServers(servers)));
    const hasUnavailableServer = servers.some(({ state }) => state === "failed" || state === "connecting");
    if (hasUnavailableServer || problems.length) process.exitCode = EXIT_CODES.failed;
  } finally {
    await mcp.close();
    workspace.close();
  }
}
