// Matches a command line against `bash:` rules. A line with unsupported syntax matches no rule.
import { basename } from "node:path";
import { parse, type Redirection, type SyntaxNode, type Word, type WordPart } from "unbash";
import { quoteShellWord } from "../shell/quote.ts";

const MAX_LINE_LENGTH = 20_000;

const createNameSet = (names: string): Set<string> => new Set(names.split(" "));
/** These neither write files nor run other programs, with any arguments. */
const READ_ONLY_COMMANDS = createNameSet(
  "cat cd cut df diff du echo false grep head ls nl pwd sleep stat tail tr true wc which",
);
/** Additional arguments could make these run or delete anything, so no rule is suggested for them. */
const UNRESTRICTED_COMMANDS = createNameSet(
  ". alias awk bash builtin chmod chown command cp curl dash dd declare doas env eval exec export find fish ln mv nice " +
    "nohup printf read rm rsync scp sed set setsid sh source ssh su sudo tee test time timeout trap watch wget xargs zsh",
);
/** A rule for one of these must include a subcommand or script, or it would allow arbitrary code. */
const REQUIRES_SUBCOMMAND =
  /^(git|gh|docker|kubectl|npm|npx|pnpm|yarn|bunx?|uvx?|deno|node|python[\d.]*|ruby|perl|php)$/;
/** Subcommands whose next argument names the program or script to run. */
const RUNNER_SUBCOMMANDS = createNameSet("run run-script exec x dlx compose -m");

export interface CommandRuleMatch {
  allowed: boolean;
  /** The rule prefixes that would allow the line. Empty if there are no safe ones. */
  prefixes: string[];
}

/** Matches `line` against `allowedPrefixes`. Every command of a list or pipeline must match a prefix. */
export function matchCommandRules(line: string, allowedPrefixes: readonly string[]): CommandRuleMatch {
  const commands = parseCommands(line);
  return commands ? matchCommandWords(commands, allowedPrefixes) : { allowed: false, prefixes: [] };
}

/** Like `matchCommandRules`, for `commands` that are already split into words. */
export function matchCommandWords(commands: string[][], allowedPrefixes: readonly string[]): CommandRuleMatch {
  const prefixes = allowedPrefixes.flatMap((prefix) => {
    const parsed = parseCommands(prefix);
    return parsed?.length === 1 ? parsed : [];
  });
  const unmatchedCommands = commands.filter(
    (words) => !prefixes.some((prefix) => prefix.every((word, index) => word === words[index])),
  );
  const suggestedPrefixes = unmatchedCommands.map((words) => suggestPrefix(words)?.map(quoteShellWord).join(" "));
  const hasAllPrefixes = suggestedPrefixes.every((prefix) => prefix !== undefined);
  return { allowed: unmatchedCommands.length === 0, prefixes: hasAllPrefixes ? [...new Set(suggestedPrefixes)] : [] };
}

function suggestPrefix(words: string[]): string[] | undefined {
  const [program = "", second, third] = words;
  const name = basename(program);
  if (UNRESTRICTED_COMMANDS.has(name)) return undefined;
  if (READ_ONLY_COMMANDS.has(program)) return [program];
  const isPositionalArgument = (word: string | undefined): boolean => word !== undefined && !word.startsWith("-");
  if (second && RUNNER_SUBCOMMANDS.has(second))
    return third && isPositionalArgument(third) && !UNRESTRICTED_COMMANDS.has(third) && !REQUIRES_SUBCOMMAND.test(third)
      ? words.slice(0, 3)
      : undefined;
  if (isPositionalArgument(second)) return words.slice(0, 2);
  return REQUIRES_SUBCOMMAND.test(name) ? undefined : words;
}

/** Returns the words of each command, or undefined if `line` contains anything but simple commands, lists and pipelines. */
function parseCommands(line: string): string[][] | undefined {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: shells and parsers may disagree on these
  if (line.length > MAX_LINE_LENGTH || /[\0-\x08\x0b-\x1f]|\\\n/.test(line)) return undefined;
  const script = parse(line);
  const commands: string[][] = [];

  function collectCommands(node: SyntaxNode): boolean {
    if (node.type === "Statement") return collectCommands(node.command);
    if (node.type === "AndOr" || node.type === "Pipeline") return node.commands.every(collectCommands);
    if (node.type !== "Command" || !node.name || node.prefix.length > 0) return false;
    const words = [node.name, ...node.args];
    if (!words.every((word) => word.type === "Word") || !words.every(isLiteralWord)) return false;
    commands.push(words.map(({ value }) => value));
    return node.redirects.every(isSafeRedirect);
  }

  return !script.errors?.length && script.commands.every(collectCommands) && commands.length > 0 ? commands : undefined;
}

function isLiteralWord({ parts = [] }: Word | { parts?: readonly WordPart[] }): boolean {
  return parts.every(
    (part) =>
      part.type === "Literal" ||
      part.type === "SingleQuoted" ||
      ((part.type === "DoubleQuoted" || part.type === "Glob") && isLiteralWord(part)),
  );
}

/** Returns true for a redirection that accesses no file, such as `2>&1` or `>/dev/null`. */
function isSafeRedirect(redirect: Redirection): boolean {
  if (redirect.type !== "Redirect" || redirect.descriptor?.type === "FileDescriptorVariable") return false;
  const target = redirect.target?.text;
  return target === "/dev/null" || (redirect.operator === ">&" && (target === "1" || target === "2"));
}
