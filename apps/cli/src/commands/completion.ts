// Generates static shell completion scripts from the program's commands and options.
import { Argument, type Command, type Option } from "commander";

/** A command or subcommand. `path` joins its name and its ancestors' names with slashes. */
interface CommandNode {
  path: string;
  words: { word: string; description: string }[];
  options: Option[];
}

const SCRIPT_GENERATORS = { bash: generateBashScript, zsh: generateZshScript, fish: generateFishScript };
/** Suggested values for options that have no fixed choices, since extensions can add values. */
const SUGGESTIONS: Record<string, string[]> = { "--context-mode": ["auto", "compact", "window", "graph", "off"] };

export function registerCompletionCommand(command: Command, buildCompleteProgram: () => Promise<Command>): void {
  command
    .addArgument(new Argument("<shell>").choices(Object.keys(SCRIPT_GENERATORS)))
    .action(async (shell: keyof typeof SCRIPT_GENERATORS) => {
      const program = await buildCompleteProgram();
      process.stdout.write(SCRIPT_GENERATORS[shell](listCommandNodes(program, "pilcrow")));
    });
}

function listCommandNodes(command: Command, path: string): CommandNode[] {
  const words = [
    ...command.commands.map((subcommand) => ({ word: subcommand.name(), description: subcommand.description() })),
    ...command.registeredArguments.flatMap(({ argChoices = [] }) =>
      argChoices.map((word) => ({ word, description: "" })),
    ),
  ];
  const descendants = command.commands.flatMap((subcommand) =>
    listCommandNodes(subcommand, `${path}/${subcommand.name()}`),
  );
  return [{ path, words, options: command.createHelp().visibleOptions(command) }, ...descendants];
}

const quoteForShell = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
const listFlags = ({ short, long }: Option): string[] => [short, long].filter((flag) => flag !== undefined);
const listValues = ({ argChoices, long = "" }: Option): string[] => argChoices ?? SUGGESTIONS[long] ?? [];
const listPaths = (nodes: CommandNode[]): string[] => nodes.map(({ path }) => path);

/** Formats the arms of a `case "$level $previous"` statement, whose syntax bash and zsh share. */
function formatCaseArms(
  nodes: CommandNode[],
  formatValueArm: (values: string[]) => string,
  formatDefaultArm: (node: CommandNode) => string,
): string {
  const lines = nodes.flatMap((node) => [
    ...node.options
      .filter(({ required }) => required)
      .map((option) => {
        const patterns = listFlags(option).map((flag) => `"${node.path} ${flag}"`);
        return `${patterns.join("|")}) ${formatValueArm(listValues(option))} ;;`;
      }),
    `"${node.path} "*) ${formatDefaultArm(node)} ;;`,
  ]);
  return lines.join("\n    ");
}

function generateBashScript(nodes: CommandNode[]): string {
  const cases = formatCaseArms(
    nodes,
    (values) => `offers=${quoteForShell(values.join(" "))}`,
    ({ words, options }) =>
      `offers=${quoteForShell(words.map(({ word }) => word).join(" "))} flags=${quoteForShell(options.flatMap(listFlags).join(" "))}`,
  );
  return `_pilcrow() {
  local level=pilcrow word offers flags current=\${COMP_WORDS[COMP_CWORD]}
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case "$level/$word" in ${listPaths(nodes).join("|")}) level=$level/$word ;; esac
  done
  case "$level \${COMP_WORDS[COMP_CWORD-1]}" in
    ${cases}
  esac
  [[ $current == -* ]] && offers=$flags
  COMPREPLY=($(compgen -W "$offers" -- "$current"))
}
complete -o default -F _pilcrow pilcrow
`;
}

function generateZshScript(nodes: CommandNode[]): string {
  const formatCandidate = (word: string, description: string): string =>
    quoteForShell(description ? `${word}:${description}` : word);
  const cases = formatCaseArms(
    nodes,
    (values) => `offers=(${values.join(" ")})`,
    ({ words, options }) => {
      const flags = options.flatMap((option) =>
        listFlags(option).map((flag) => formatCandidate(flag, option.description)),
      );
      const candidates = words.map(({ word, description }) => formatCandidate(word, description));
      return `offers=(${candidates.join(" ")}) flags=(${flags.join(" ")})`;
    },
  );
  return `#compdef pilcrow
_pilcrow() {
  local level=pilcrow word
  local -a offers flags
  for word in \${words[2,CURRENT-1]}; do
    case "$level/$word" in ${listPaths(nodes).join("|")}) level=$level/$word ;; esac
  done
  case "$level \${words[CURRENT-1]}" in
    ${cases}
  esac
  [[ $PREFIX == -* ]] && offers=("\${flags[@]}")
  _describe pilcrow offers || _files
}
if [[ \${funcstack[1]} == _pilcrow ]]; then _pilcrow "$@"; else compdef _pilcrow pilcrow; fi
`;
}

function generateFishScript(nodes: CommandNode[]): string {
  const lines = nodes.flatMap(({ path, words, options }) => {
    const commandPrefix = `complete -c pilcrow -n '__pilcrow_at ${path}'`;
    return [
      ...words.map(({ word, description }) => `${commandPrefix} -f -a ${word} -d ${quoteForShell(description)}`),
      ...options.map((option) => {
        const names = listFlags(option).map((flag) => flag.replace(/^--/, "-l ").replace(/^-(\w)$/, "-s $1"));
        const values = listValues(option);
        const value = values.length ? [`-x -a ${quoteForShell(values.join(" "))}`] : option.required ? ["-r -F"] : [];
        return [commandPrefix, ...names, ...value, "-d", quoteForShell(option.description)].join(" ");
      }),
    ];
  });
  return `function __pilcrow_at
    set -l level pilcrow
    for word in (commandline -opc)[2..]
        contains -- $level/$word ${listPaths(nodes).join(" ")}; and set level $level/$word
    end
    test $level = $argv[1]
end
${lines.join("\n")}
`;
}
