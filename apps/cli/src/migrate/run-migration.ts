// Shows what other agents have, copies what the user accepts, and offers a replay.
import { createInterface } from "node:readline/promises";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { formatCount, getErrorMessage, stripControlSequences, UsageError } from "@pilcrow/core";
import { type Env, getHomeDirectory } from "@pilcrow/session";
import { abbreviateHome } from "@pilcrow/tools";
import { runInWorkspace } from "../commands/sessions/shared.ts";
import { printWarning } from "../exit.ts";
import { collectClaudeItems } from "./claude.ts";
import { collectCodexItems } from "./codex.ts";
import { AGENT_NAMES, AGENTS, type AgentName, getAgentDirectory } from "./locations.ts";
import { collectPiItems } from "./pi.ts";
import { CATEGORIES, type Category, type MigrationItem, MigrationPlan, SkippedItemError } from "./plan.ts";
import { createSessionsItem, selectReplayFiles } from "./sessions.ts";

export interface MigrationOptions {
  yes?: boolean;
  dryRun?: boolean;
  only?: Category[];
  /** Undefined asks in a terminal. */
  replay?: boolean;
}

/** The items of one category of one agent. */
interface ItemGroup {
  title: string;
  items: MigrationItem[];
}

const COLLECTORS: Record<AgentName, (plan: MigrationPlan, directory: string, env: Env) => void> = {
  pi: collectPiItems,
  claude: collectClaudeItems,
  codex: collectCodexItems,
};

const printLine = (text: string): void => console.log(stripControlSequences(text).replace(/[\r\n]/g, " "));

/** Returns the first letter of the answer in lower case. Ctrl+D answers "n". */
async function askLetter(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  terminal.on("SIGINT", () => {
    terminal.close();
    process.exit(130);
  });
  const answer = await terminal.question(`${question} `).catch(() => "n");
  terminal.close();
  // Node stops reading stdin on the next tick. A `readable` listener that is added before then never receives input.
  await yieldToEventLoop();
  return answer.trim().charAt(0).toLowerCase();
}

/** Returns false if an accepted item could not be copied. */
export async function runMigration(agents: readonly AgentName[], options: MigrationOptions = {}): Promise<boolean> {
  const { env } = process;
  const home = getHomeDirectory(env);
  const sourceDirectories = AGENT_NAMES.map((name) => getAgentDirectory(name, env));
  const groups: ItemGroup[] = [];
  let transcriptFiles: string[] = [];
  for (const name of agents) {
    const directory = getAgentDirectory(name, env);
    const plan = new MigrationPlan(home, env, sourceDirectories);
    plan.collectOrNote(() => COLLECTORS[name](plan, directory, env));
    if (plan.transcriptFiles.length) plan.items.push(createSessionsItem(home, plan.transcriptFiles));
    transcriptFiles = transcriptFiles.concat(plan.transcriptFiles);
    printLine(`${AGENTS[name].title} (${abbreviateHome(directory)})`);
    for (const category of options.only ?? CATEGORIES) {
      const items = plan.items.filter((item) => item.category === category);
      if (items.length === 0) continue;
      groups.push({ title: `${AGENTS[name].title}: ${category}`, items });
      printLine(`  ${category.padEnd(13)} ${items.map(({ label }) => label).join(", ")}`);
    }
    for (const note of plan.notes) printLine(`  ${"not copied".padEnd(13)} ${note}`);
    printLine("");
  }
  if (groups.length === 0) printLine("There is nothing new to copy.");
  if (groups.length === 0 || options.dryRun) return true;

  const canAsk = !options.yes && process.stdin.isTTY && process.stdout.isTTY;
  if (!options.yes && !canAsk) throw new UsageError("Nothing was copied. Use --yes, or run this in a terminal.");
  const acceptedItems = (canAsk ? await selectGroups(groups, home) : groups).flatMap(({ items }) => items);
  if (acceptedItems.length === 0) printLine("Nothing was copied. `pilcrow migrate` asks again.");
  const hasSucceeded = acceptedItems.length === 0 || (await applyItems(acceptedItems, home));
  await offerReplay(selectReplayFiles(transcriptFiles), options.replay ?? (canAsk ? undefined : false));
  return hasSucceeded;
}

async function selectGroups(groups: ItemGroup[], home: string): Promise<ItemGroup[]> {
  const answer = await askLetter(
    `Copy these to ${abbreviateHome(home)}? The originals stay as they are. [y]es, [N]o, [c]hoose:`,
  );
  if (answer !== "c") return answer === "y" ? groups : [];
  const selectedGroups: ItemGroup[] = [];
  for (const group of groups) if ((await askLetter(`${group.title}? [y/N]`)) === "y") selectedGroups.push(group);
  return selectedGroups;
}

async function applyItems(items: readonly MigrationItem[], home: string): Promise<boolean> {
  let copiedCount = 0;
  let hasSucceeded = true;
  const getRank = ({ category }: MigrationItem): number => CATEGORIES.indexOf(category);
  for (const { category, label, apply } of items.toSorted((a, b) => getRank(a) - getRank(b))) {
    try {
      await apply();
      copiedCount++;
    } catch (error) {
      printWarning(`Not copied: ${category}: ${label}: ${getErrorMessage(error)}`);
      hasSucceeded &&= error instanceof SkippedItemError;
    }
  }
  printLine(`Copied ${copiedCount} of ${formatCount(items.length, "item")} to ${abbreviateHome(home)}.`);
  return hasSucceeded;
}

/** Asks if `isAccepted` is undefined. */
async function offerReplay(files: string[], isAccepted: boolean | undefined): Promise<void> {
  if (files.length === 0) return;
  const question = `Replay ${formatCount(files.length, "recent session")}, to see the cost in each context mode? No model is called. [Y/n]`;
  if (!(isAccepted ?? (await askLetter(question)) !== "n")) {
    printLine("`pilcrow replay SESSION` shows what a session would cost in each context mode.");
    return;
  }
  const { runReplay } = await import("../commands/replay.ts");
  await runInWorkspace((workspace) => runReplay(workspace, files, { reasoning: true })).catch((error) =>
    printWarning(`The replay failed: ${getErrorMessage(error)}`),
  );
}
