import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { stripControlSequences, UsageError } from "@pilcrow/core";
import { type Models, openModels, type ProviderStatus, SIGN_IN_METHODS } from "@pilcrow/providers";
import { getHomeDirectory } from "@pilcrow/session";
import type { Command } from "commander";
import { printWarning } from "../exit.ts";
import { openPipedInput } from "../headless/stdin.ts";
import { formatTable } from "../output/table.ts";
import { stdioSignInPrompt } from "./sign-in-prompt.ts";

export const openUserModels = (): Models =>
  openModels({ home: getHomeDirectory(process.env), env: process.env, warn: printWarning });

export function registerAuthCommand(command: Command): void {
  command
    .command("login")
    .description("sign in, or store an API key, typed at a hidden prompt or read from stdin")
    .argument("[provider]", "chatgpt or openrouter-oauth to sign in; anthropic, openai, google and others for a key")
    .action(handleLogin);
  command.command("logout").description("remove a stored key").argument("<provider>").action(handleLogout);
  command
    .command("status", { isDefault: true })
    .description("show which providers have a key, and where it comes from")
    .option("--all", "also show those that have none")
    .option("--json", "print JSON")
    .action(printAuthStatus);
}

async function handleLogin(providerName: string | undefined): Promise<void> {
  const models = openUserModels();
  const ids = [...SIGN_IN_METHODS.map(({ name }) => name), ...(await models.listProviders()).map(({ id }) => id)];
  const choices = `Providers: ${stripControlSequences(ids.join(", "))}`;
  if (!providerName && !process.stdin.isTTY)
    throw new UsageError(`Name the provider: pilcrow auth login PROVIDER. ${choices}`);
  const enteredName = providerName ?? (await readAnswer(`${choices}\nProvider: `, { hidden: false })).trim();
  const provider = ids.find((id) => id.toLowerCase() === enteredName.toLowerCase());
  // The message omits the input, which may be an API key entered by mistake.
  if (!provider) throw new UsageError(`There is no such provider. ${choices}`);
  const signInMethod = SIGN_IN_METHODS.find(({ name }) => name === provider);
  if (signInMethod) {
    await models.signIn(signInMethod.provider, stdioSignInPrompt);
    return console.log(`Signed in. \`pilcrow models ${signInMethod.provider}\` lists the models.`);
  }
  const key = process.stdin.isTTY
    ? await readAnswer(`API key for ${stripControlSequences(provider)} (hidden): `, { hidden: true })
    : await openPipedInput()?.readAll();
  await models.login(provider, key ?? "");
  console.log(stripControlSequences(`Stored the ${provider} key. \`pilcrow models ${provider}\` lists its models.`));
}

async function readAnswer(question: string, { hidden }: { hidden: boolean }): Promise<string> {
  const nullStream = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({
    input: process.stdin,
    output: hidden ? nullStream : process.stderr,
    terminal: true,
  });
  // Echo is already off, so a key pasted as soon as the question appears is hidden.
  if (hidden) process.stderr.write(question);
  terminal.on("SIGINT", () => {
    process.stdin.setRawMode(false);
    process.stderr.write("\n");
    process.exit(130);
  });
  // Ctrl+D rejects the question, which is treated as an empty answer.
  const answer = await terminal.question(question).catch(() => "");
  terminal.close();
  if (hidden) process.stderr.write("\n");
  return answer;
}

async function handleLogout(name: string): Promise<void> {
  const provider = SIGN_IN_METHODS.find((method) => method.name === name)?.provider ?? name;
  const models = openUserModels();
  const removed = await models.logout(provider);
  const providerStatus = (await models.listProviders()).find(({ id }) => id === provider);
  if (!removed && !providerStatus) throw new UsageError("There is no such provider. `pilcrow auth status` lists them.");
  const remainingKeyNote = providerStatus?.source ? ` It still has a key from ${formatKeySource(providerStatus)}.` : "";
  console.log(
    stripControlSequences(
      `${removed ? "Removed the stored" : "There is no stored"} ${provider} key.${remainingKeyNote}`,
    ),
  );
}

async function printAuthStatus({ all, json }: { all?: boolean; json?: boolean }): Promise<void> {
  const providers = (await openUserModels().listProviders()).filter(({ source }) => all || source);
  if (json) return console.log(JSON.stringify(providers));
  if (!providers.length) {
    return console.log("No provider has a key. Run `pilcrow auth login`, or set a variable: --all lists them.");
  }
  const rows = providers.map((provider) => [provider.id, formatKeySource(provider)]);
  process.stdout.write(formatTable(["provider", "key"], rows));
}

function formatKeySource({ source, envNames }: ProviderStatus): string {
  if (source === "env") return `$${envNames.find((name) => process.env[name])}`;
  return source ?? (envNames.length ? `none (set ${envNames[0]})` : "none");
}
