// Maps Codex's tool calls and outputs to Pilcrow's. Other tools are imported unchanged.
import type { ToolCall } from "@pilcrow/core";
import * as z from "zod";

type Args = Record<string, unknown>;
type Invocation = [name: string, args: Args];

const SHELL_TOOLS = ["exec_command", "shell", "shell_command", "local_shell", "container.exec"];
const PATCH_COMMAND =
  /^apply_patch\s+(?:<<\s*['"]?\w+['"]?\n|')(\*\*\* Begin Patch\n.*\n\*\*\* End Patch)\s*(?:'|\w+)\s*$/s;
const OUTPUT_HEADER = /^(?:Command: .*?\n)?(?:Chunk ID: \w+\n|Exit code: -?\d+\n)?Wall time: .*?\nOutput:\n?/s;

const structuredOutputSchema = z.object({ output: z.string(), metadata: z.object({ exit_code: z.number() }) });

const quoteWord = (word: string): string => (/^[\w./=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** Returns the value of the JSON `text`, or undefined if it is invalid. */
export function parseOptionalJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Returns the calls equivalent to one Codex call: a patch yields one for each file. The first has the id `id`. */
export function convertCodexCall(id: string, codexName: string, input: Args): ToolCall[] {
  return convertInvocation(codexName, input).map(([name, args], index) => ({
    type: "call",
    id: index ? `${id}_${index}` : id,
    name,
    args,
  }));
}

function convertInvocation(name: string, input: Args): Invocation[] {
  if (name === "view_image") return [["read", { path: input.path }]];
  if (name === "apply_patch") return convertPatch(String(input.input)) ?? [[name, input]];
  if (!SHELL_TOOLS.includes(name)) return [[name, input]];
  const command = formatCommand(input.cmd ?? input.command);
  const cwd = input.workdir ?? input.working_directory;
  const patch = PATCH_COMMAND.exec(command)?.[1];
  return (patch && convertPatch(patch)) || [["bash", { command, ...(typeof cwd === "string" && { cwd }) }]];
}

/** Returns `command`, a string or an argument vector, as a command line. */
function formatCommand(command: unknown): string {
  if (!Array.isArray(command)) return String(command ?? "");
  const words = command.map(String);
  if (words.length === 3 && /sh$/.test(words[0] ?? "") && /^-l?c$/.test(words[1] ?? "")) return words[2] ?? "";
  return words[0] === "apply_patch" ? `apply_patch <<'EOF'\n${words[1]}\nEOF` : words.map(quoteWord).join(" ");
}

/** Returns undefined if `patch` names no file. */
function convertPatch(patch: string): Invocation[] | undefined {
  const sections = patch.replaceAll("\r\n", "\n").split(/\n(?=\*\*\* (?:(?:Add|Update|Delete) File: |End Patch))/);
  const invocations = sections.flatMap((section): Invocation[] => {
    const [header = "", ...lines] = section.split("\n");
    const [, operation, path] = /^\*\*\* (\w+) File: (.*\S)/.exec(header) ?? [];
    if (!path) return [];
    if (operation === "Delete") return [["bash", { command: `rm ${quoteWord(path)}` }]];
    if (operation === "Add") return [["write", { path, content: joinHunkSide(lines, "-") }]];
    const edits = splitHunks(lines).map((hunk) => ({
      oldText: joinHunkSide(hunk, "+"),
      newText: joinHunkSide(hunk, "-"),
    }));
    const destination = /^\*\*\* Move to: (.*\S)/.exec(lines[0] ?? "")?.[1];
    const converted: Invocation[] = edits.length ? [["edit", { path, edits }]] : [];
    if (destination) converted.push(["bash", { command: `mv ${quoteWord(path)} ${quoteWord(destination)}` }]);
    return converted;
  });
  return invocations.length ? invocations : undefined;
}

function splitHunks(lines: readonly string[]): string[][] {
  const hunks: string[][] = [[]];
  for (const line of lines) {
    if (line.startsWith("@@")) hunks.push([]);
    else if (!line.startsWith("*** ")) hunks.at(-1)?.push(line);
  }
  return hunks.filter((hunk) => hunk.length > 0);
}

const joinHunkSide = (lines: readonly string[], omittedPrefix: "+" | "-"): string =>
  lines.flatMap((line) => (line.startsWith(omittedPrefix) ? [] : `${line.slice(1)}\n`)).join("");

/** Returns a call's output without Codex's header of timings and token counts. */
export function convertCodexOutput(output: string): { text: string; isError: boolean } {
  const structured = output.startsWith("{")
    ? structuredOutputSchema.safeParse(parseOptionalJson(output)).data
    : undefined;
  if (structured) return { text: structured.output, isError: structured.metadata.exit_code !== 0 };
  const header = OUTPUT_HEADER.exec(output)?.[0];
  if (!header)
    return {
      text: output,
      isError: /^(apply_patch verification failed|\w+ failed|patch rejected|aborted)/.test(output),
    };
  const exitCode = Number(/^(?:Process exited with code|Exit code:) (-?\d+)$/m.exec(header)?.[1] ?? 0);
  const status = exitCode ? `Exit code ${exitCode}` : /^Process running.*/m.exec(header)?.[0];
  return { text: output.slice(header.length) + (status ? `\n[${status}]` : ""), isError: exitCode !== 0 };
}
