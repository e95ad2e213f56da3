import { formatTokens, stripControlSequences } from "@pilcrow/core";
import type { ListedModel } from "@pilcrow/providers";
import type { Command } from "commander";
import { printWarning } from "../exit.ts";
import { formatTable } from "../output/table.ts";
import { openUserModels } from "./auth.ts";

export function registerModelsCommand(command: Command): void {
  command
    .argument("[search...]", "words that the model's id or name must hold")
    .option("--all", "also list providers that have no key")
    .option("--json", "print JSON")
    .action(listModels);
}

async function listModels(search: string[], { all, json }: { all?: boolean; json?: boolean }): Promise<void> {
  const words = search.join(" ").toLowerCase().split(/\s+/);
  const matchingModels = (await openUserModels().list()).filter(({ ref, name }) =>
    words.every((word) => `${ref} ${name}`.toLowerCase().includes(word)),
  );
  const visibleModels = matchingModels.filter(({ available }) => all || available);
  if (json) return console.log(JSON.stringify(visibleModels));
  if (!matchingModels.length) return printWarning(`No model matches "${stripControlSequences(search.join(" "))}".`);
  if (!visibleModels.length) {
    return printWarning(
      `${matchingModels.length} models need a key. Run \`pilcrow auth login\`, or list them with --all.`,
    );
  }
  const header = ["model", "window", "output", "$/M in", "cached", "out", "notes"];
  process.stdout.write(formatTable(header, visibleModels.map(formatModelRow)));
}

function formatModelRow({
  ref,
  window,
  maxOutput,
  prices,
  priceTier,
  reasoning,
  acceptsImages,
  available,
}: ListedModel) {
  const notes = [
    reasoning && "thinking",
    acceptsImages && "images",
    priceTier && `higher price above ${formatTokens(priceTier)}`,
    !available && "no key",
  ];
  const rates = [prices.input, prices.cacheRead, prices.output].map((price) => price.toFixed(3).replace(/0$/, ""));
  return [ref, formatTokens(window), formatTokens(maxOutput), ...rates, notes.filter(Boolean).join(", ")];
}
