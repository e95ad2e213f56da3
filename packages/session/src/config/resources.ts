// Locates extensions, skills, templates and MCP configuration. It runs at every start, so it reads no file.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { resolvePath } from "@pilcrow/tools";
import type { Workspace } from "../workspace.ts";

type Kind = "extensions" | "skills" | "prompts";

/** Returns the files and directories of one `kind`, in ascending precedence: the user's, and then the project's. */
export function listResourcePaths(workspace: Workspace, kind: Kind): string[] {
  const { cwd, env, trusted, settingsFiles, warn } = workspace;
  const levels = settingsFiles.slice(0, trusted ? undefined : 1).map(({ file, settings, origin }, level) => {
    if (origin && kind === "extensions") return [];
    const directory = path.dirname(file);
    const directoryName = origin === ".claude" && kind === "prompts" ? "commands" : kind;
    const shared = kind !== "skills" ? [] : level === 0 ? [env.HOME || homedir()] : listRepositoryAncestors(cwd);
    const defaultPaths = [
      ...shared.map((each) => path.join(each, ".agents", kind)),
      path.join(directory, directoryName),
    ];
    const listed = (settings[kind] ?? []).flatMap((entry) =>
      /^[!-]/.test(entry) ? [] : resolvePath(directory, entry.replace(/^\+/, "")),
    );
    for (const entry of listed) if (!existsSync(entry)) warn(`${file}: ${kind}: ${entry} does not exist.`);
    return [...defaultPaths, ...listed].filter((entry) => existsSync(entry));
  });
  return [...new Set(levels.flat())];
}

/** Returns the existing directories of named agents, in ascending precedence. A project's need trust. */
export function listAgentDirectories({ cwd, home, trusted, projectConfigDirectory }: Workspace): string[] {
  const projectDirectories = trusted ? [path.join(cwd, ".claude"), projectConfigDirectory ?? home] : [];
  const directories = new Set([home, ...projectDirectories].map((directory) => path.join(directory, "agents")));
  return [...directories].filter((directory) => existsSync(directory));
}

/** Returns true if the settings exclude `file`: by `-path`, or by `!glob` unless there is a `+path`. */
export function isResourceDisabled({ settingsFiles }: Workspace, kind: Kind, file: string): boolean {
  const resourcePaths = /^(skill\.md|index\.[jt]s)$/i.test(path.basename(file)) ? [file, path.dirname(file)] : [file];
  return settingsFiles.some(({ file: source, settings }) => {
    const directory = path.dirname(source);
    const listMarkedPaths = (mark: string) =>
      (settings[kind] ?? []).flatMap((entry) => (entry[0] === mark ? entry.slice(1) : []));
    const isNamed = (entry: string) => resourcePaths.includes(resolvePath(directory, entry));
    const isMatched = (glob: string) =>
      resourcePaths.some(
        (resourcePath) =>
          path.matchesGlob(resourcePath, resolvePath(directory, glob)) ||
          path.matchesGlob(path.basename(resourcePath), glob),
      );
    return (
      listMarkedPaths("-").some(isNamed) ||
      (listMarkedPaths("!").some(isMatched) && !listMarkedPaths("+").some(isNamed))
    );
  });
}

/** Returns a trusted project's directories that have Pi's layout, in ascending precedence. */
export function listProjectConfigDirectories({ cwd, projectConfigDirectory, trusted }: Workspace): string[] {
  if (!trusted || !projectConfigDirectory) return [];
  const piDirectory = path.join(cwd, ".pi");
  return existsSync(piDirectory) ? [piDirectory, projectConfigDirectory] : [projectConfigDirectory];
}

/** Returns the user's mcp.json and then a trusted project's files. They need not exist. */
export function listMcpConfigFiles(workspace: Workspace): string[] {
  const { cwd, home, trusted } = workspace;
  const ofProject = [
    path.join(cwd, ".mcp.json"),
    ...listProjectConfigDirectories(workspace).map((directory) => path.join(directory, "mcp.json")),
  ];
  return [path.join(home, "mcp.json"), ...(trusted ? ofProject : [])];
}

/** Returns the directories from the repository root down to `cwd`, or only `cwd` outside a repository. */
function listRepositoryAncestors(cwd: string): string[] {
  const directories: string[] = [];
  for (let directory = cwd; directory !== directories[0]; directory = path.dirname(directory)) {
    directories.unshift(directory);
    if (existsSync(path.join(directory, ".git"))) return directories;
  }
  return [cwd];
}
