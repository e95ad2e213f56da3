import { PilcrowError } from "@pilcrow/core";
import { selectOption } from "@pilcrow/session";
import { promptAndStoreKey } from "../first-run.ts";
import type { CommandHost } from "./host.ts";

export async function handleLoginCommand(host: CommandHost, args: string): Promise<void> {
  const provider = await promptAndStoreKey(host.display, host.workspace, args.split(/\s/)[0] ?? "");
  if (!provider) return;
  // Reconfiguring loads the new key and adds it to the redactor.
  await host.runWithSpinner("Storing the key", () => host.session.configure({}));
  host.printInfo(`Stored the ${provider} credentials. /model lists its models.`);
}

export async function handleLogoutCommand(host: CommandHost, args: string): Promise<void> {
  const { models } = host.workspace;
  const storedProviders = (await models.listProviders()).filter(({ source }) => source === "auth.json");
  if (!storedProviders.length)
    throw new PilcrowError("No key is stored. Keys in the environment or models.json stay as they are.");
  const options = storedProviders.map(({ id }) => ({ value: id, label: id }));
  const provider = await selectOption(host.ui, args, { title: "Remove which key?", options });
  if (provider && (await models.logout(provider))) host.printInfo(`Removed the stored ${provider} key.`);
}
