// The dialogs before the first session: model setup and project trust.

import path from "node:path";
import { getErrorMessage, type ModelInfo } from "@pilcrow/core";
import { SIGN_IN_METHODS } from "@pilcrow/providers";
import {
  openWorkspace,
  readProjectDecisions,
  recordDecision,
  selectOption,
  type Workspace,
  type WorkspaceOptions,
  writeConfigValue,
} from "@pilcrow/session";
import { abbreviateHome } from "@pilcrow/tools";
import { showChoiceDialog, showConfirmDialog } from "./dialogs/choice-dialog.ts";
import { showTextDialog } from "./dialogs/text-dialog.ts";
import type { Display } from "./display.ts";
import { createErrorBlock, createInfoBlock } from "./lines.ts";
import { signInWithBrowser } from "./sign-in.ts";

const DEFAULT_SERVER_URL = "http://localhost:8080/v1";

/** Asks whether to trust the project, unless a decision is recorded. Cancelling records no decision. */
export async function askForTrust(display: Display, { home, cwd, ignoredUntrusted }: Workspace): Promise<void> {
  if (readProjectDecisions(home, cwd).trusted !== undefined) return;
  const title = `Trust the settings in ${abbreviateHome(cwd)}?`;
  const text = `These can run code, loosen permissions or speak for you:\n${ignoredUntrusted.map((name) => `• ${name}`).join("\n")}`;
  const question = { title, text, isUnprompted: true };
  const trusted = await showConfirmDialog(display, question, "No, work without them", "Yes, trust this project");
  if (trusted !== undefined) recordDecision(home, cwd, { trusted });
}

/** Asks for an API key or runs a browser sign-in, and stores the result. Returns the provider's id, or undefined if the user cancels. */
export async function promptAndStoreKey(
  display: Display,
  workspace: Workspace,
  providerName = "",
): Promise<string | undefined> {
  const { models, home } = workspace;
  const options = (await models.listProviders()).map(({ id, source, envNames }) => ({
    value: id,
    label: id,
    detail: source ? `has a key (${source})` : envNames[0],
  }));
  const provider = await selectOption({ choose: (choice) => showChoiceDialog(display, choice) }, providerName, {
    title: "Provider",
    options: [...SIGN_IN_METHODS.map(({ name, label }) => ({ value: name, label: name, detail: label })), ...options],
  });
  const signInMethod = SIGN_IN_METHODS.find(({ name }) => name === provider);
  if (signInMethod) return signInWithBrowser(display, workspace, signInMethod);
  const text = `It is stored in ${abbreviateHome(path.join(home, "auth.json"))}, which only you can read.`;
  for (;;) {
    const key = provider && (await showTextDialog(display, { title: `API key for ${provider}`, text, secret: true }));
    if (!provider || !key) return undefined;
    try {
      await models.login(provider, key);
      return provider;
    } catch (error) {
      display.printBlock(createErrorBlock(getErrorMessage(error)));
    }
  }
}

/** Asks for a server and its model until they resolve. After an error, the fields contain the previous answers. */
async function askForServer(
  display: Display,
  models: Workspace["models"],
): Promise<{ baseUrl: string; info: ModelInfo } | undefined> {
  let address: string | undefined = DEFAULT_SERVER_URL;
  let name: string | undefined;
  for (;;) {
    address = await showTextDialog(display, {
      title: "The server's address",
      text: "llama.cpp listens on port 8080, Ollama on 11434, vLLM on 8000 and LM Studio on 1234.",
      initial: address,
      isInitialReplaceable: true,
    });
    if (!address) return undefined;
    const baseUrl = address.includes("://") ? address : `http://${address}`;
    const text = "Leave it empty if the server runs only one.";
    name = await showTextDialog(display, {
      title: "The model's name",
      text,
      initial: name,
      isInitialReplaceable: true,
    });
    if (name === undefined) return undefined;
    try {
      return { baseUrl, info: (await models.resolve(name || undefined, { baseUrl })).info };
    } catch (error) {
      display.printBlock(createErrorBlock(getErrorMessage(error)));
    }
  }
}

async function addLocalServer(display: Display, { models, home }: Workspace): Promise<string | undefined> {
  const server = await askForServer(display, models);
  if (!server) return undefined;
  const { baseUrl } = server;
  const { ref, window } = server.info;
  const [provider = "", ...id] = ref.split("/");
  const file = path.join(home, "models.json");
  writeConfigValue(file, ["providers", provider], {
    baseUrl: new URL(baseUrl).pathname === "/" ? new URL("/v1", baseUrl).href : baseUrl,
    api: "openai-completions",
    apiKey: "none",
    compat: { maxTokensField: "max_tokens", supportsStore: false },
    models: [{ id: id.join("/"), contextWindow: window }],
  });
  display.printBlock(createInfoBlock(`Added ${ref} to ${abbreviateHome(file)}.`));
  return provider;
}

/** Returns true once a model is configured, or false if the user cancels. */
export async function setUpModel(display: Display, options: WorkspaceOptions): Promise<boolean> {
  for (;;) {
    const setUpProvider = await showChoiceDialog<typeof addLocalServer>(display, {
      title: "Welcome to Pilcrow. Which model should it work with?",
      text: "To see it work without one, leave and run: pilcrow demo",
      options: [
        {
          value: promptAndStoreKey,
          label: "I have an API key or an account",
          detail: "ChatGPT, Anthropic, Google and more",
        },
        { value: addLocalServer, label: "I run a server", detail: "llama.cpp, Ollama, vLLM, LM Studio" },
      ],
    });
    if (!setUpProvider) return false;
    try {
      if (await setUpProvider(display, openWorkspace(options))) return true;
    } catch (error) {
      display.printBlock(createErrorBlock(getErrorMessage(error)));
    }
  }
}
