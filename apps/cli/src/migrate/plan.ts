// Collects what can be copied from other agents. Nothing is written until an item is applied.
import { appendFileSync, cpSync, globSync, lstatSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { getErrorMessage, PilcrowError } from "@pilcrow/core";
import { openModels } from "@pilcrow/providers";
import {
  type ClaudeSettings,
  type Env,
  listImportedFiles,
  readConfig,
  readOptionalFile,
  readText,
  writeConfigValue,
} from "@pilcrow/session";
import { abbreviateHome, isWithin, resolveRealPath } from "@pilcrow/tools";
import { validateServerEntry } from "@pilcrow/tools/mcp";
import * as z from "zod";

/** In the order of application: a default model needs its key. */
export const CATEGORIES = [
  "instructions",
  "keys",
  "models",
  "settings",
  "mcp",
  "skills",
  "commands",
  "agents",
  "hooks",
  "rules",
  "sessions",
] as const;
export type Category = (typeof CATEGORIES)[number];

export interface MigrationItem {
  category: Category;
  /** Never contains a credential. */
  label: string;
  apply(): unknown;
}

const SUBSCRIPTION_TOKEN_PREFIX = "sk-ant-oat";

export const recordSchema = z.record(z.string(), z.unknown());

export class MigrationPlan {
  readonly items: MigrationItem[] = [];
  /** What is not copied, and why. */
  readonly notes: string[] = [];
  readonly transcriptFiles: string[] = [];
  readonly #home: string;
  readonly #env: Env;
  readonly #sourceDirectories: string[];

  constructor(home: string, env: Env, sourceDirectories: readonly string[]) {
    this.#home = home;
    this.#env = env;
    this.#sourceDirectories = sourceDirectories.map((directory) => resolveRealPath(directory));
  }

  /** Runs `collectItems`, and records its error as a note, so that one invalid file affects no other. */
  collectOrNote(collectItems: () => void): void {
    try {
      collectItems();
    } catch (error) {
      this.notes.push(getErrorMessage(error));
    }
  }

  /** Appends the text of `source` to the file `name` in the home directory. */
  addInstructions(source: string, name: string): void {
    const text = readText(source);
    const isPresent = (): boolean => Boolean(text && readText(path.join(this.#home, name))?.includes(text));
    if (!text || isPresent()) return;
    // Relative imports would not resolve from the new location.
    const imports = listImportedFiles(text, [path.dirname(source)]).map((file) => `\n@${file.replaceAll(" ", "\\ ")}`);
    this.#addItem("instructions", abbreviateHome(source), name, (file) => {
      if (isPresent()) return;
      const bytes = readOptionalFile(file);
      if (bytes?.includes(0)) throw new PilcrowError(`${file} is not UTF-8.`);
      appendFileSync(file, `${bytes ? "\n" : ""}${text}${imports.join("")}\n`);
    });
  }

  /** Copies `source`, a file or a directory, to the path `name` in the home directory. */
  addCopy(category: Category, source: string, name: string): void {
    this.#addNewPath(category, name, (temporaryPath) =>
      cpSync(resolveRealPath(source), temporaryPath, { recursive: true, dereference: true }),
    );
  }

  addTextFile(category: Category, name: string, text: string): void {
    this.#addNewPath(category, name, (temporaryPath) => writeFileSync(temporaryPath, text));
  }

  /** Copies each match of the glob `pattern` in `sourceDirectory` into `directoryName` in the home directory. */
  addMatches(category: Category, sourceDirectory: string, pattern: string, directoryName: string): void {
    for (const match of globSync(pattern, { cwd: sourceDirectory }).sort())
      this.addCopy(category, path.join(sourceDirectory, match), path.join(directoryName, path.basename(match)));
  }

  /** Sets `keys` in the JSON file `name`, unless that has a value. */
  addValue(category: Category, name: string, keys: string[], value: unknown, label = keys.at(-1) ?? ""): void {
    const existingValue = this.#readValue(name, keys);
    if (JSON.stringify(value).includes(SUBSCRIPTION_TOKEN_PREFIX)) {
      this.notes.push(`${category}: ${label} has an OAuth token.`);
    } else if (existingValue === undefined) {
      this.#addItem(category, label, name, (file) => {
        const currentValue = this.#readValue(name, keys);
        if (currentValue === undefined) writeConfigValue(file, keys, value);
        else if (JSON.stringify(currentValue) !== JSON.stringify(value))
          throw new SkippedItemError(`${file} already has another value.`);
      });
    } else if (JSON.stringify(existingValue) !== JSON.stringify(value)) {
      this.notes.push(`${category}: ${name} already has another ${keys.at(-1)}.`);
    }
  }

  /** Appends `value` to the list at `keys` in settings.json. */
  addListElement(category: Category, keys: string[], value: unknown, label: string): void {
    const readList = (): unknown[] => [this.#readValue("settings.json", keys) ?? []].flat();
    const isPresent = (): boolean => readList().some((element) => isDeepStrictEqual(element, value));
    if (isPresent()) return;
    this.#addItem(category, label, "settings.json", (file) => {
      if (!isPresent()) writeConfigValue(file, keys, [...readList(), value]);
    });
  }

  addHooksAndRules({
    hooks,
    allow,
    deny,
    ask,
    unsupported,
    unenforced,
    skippedHooks,
  }: Omit<ClaudeSettings, "restrictions">): void {
    for (const [event, groups] of Object.entries(hooks)) {
      for (const group of groups)
        this.addListElement(
          "hooks",
          ["hooks", event],
          group,
          `${event}: ${group.hooks.map(({ command }) => command).join("; ")}`,
        );
    }
    for (const rule of allow) this.addListElement("rules", ["allow"], rule, rule);
    for (const [key, rules] of Object.entries({ deny, ask }))
      for (const rule of rules) this.addListElement("rules", [key], rule, `${key} ${rule}`);
    if (unsupported.length) this.notes.push(`No equivalent for ${unsupported.join(", ")}.`);
    if (skippedHooks.length) this.notes.push(`hooks: skipped ${skippedHooks.join(", ")}.`);
    if (unenforced.length) this.notes.push(`Pilcrow cannot enforce ${unenforced.join(", ")}.`);
  }

  /** `template` has the syntax of a key in auth.json. */
  addApiKey(provider: string, template: string, env?: unknown): void {
    this.addValue("keys", "auth.json", [provider], { type: "api_key", key: template, env });
  }

  addMcpServers(source: string, servers: Record<string, unknown> = {}): void {
    for (const [name, server] of Object.entries(servers)) {
      const { error } = validateServerEntry(abbreviateHome(source), name, server);
      if (error) this.notes.push(error);
      else this.addValue("mcp", "mcp.json", ["mcpServers", name], server);
    }
  }

  /** Makes `ref` the default model if it is usable by then, since an unusable default would prevent every start. */
  addDefaultModel(ref: string): void {
    const hasDefault = (): boolean =>
      ["defaultModel", "defaultProvider"].some((key) => this.#readValue("settings.json", [key]));
    if (hasDefault()) return;
    this.#addItem("settings", `defaultModel ${ref}`, "settings.json", async (file) => {
      if (hasDefault()) throw new SkippedItemError("settings.json already has a default model.");
      const models = await openModels({ home: this.#home, env: this.#env, warn: () => {} }).list();
      const model = models.find((each) => each.available && (each.ref === ref || each.ref.endsWith(`/${ref}`)));
      if (!model)
        throw new SkippedItemError("no provider with a key has this model. Select one with /login and /model.");
      writeConfigValue(file, ["defaultModel"], model.ref);
    });
  }

  addTranscripts(directory: string, pattern: string): void {
    this.transcriptFiles.push(...globSync(pattern, { cwd: directory }).map((name) => path.join(directory, name)));
  }

  #addNewPath(category: Category, name: string, createPath: (temporaryPath: string) => void): void {
    const isPresent = (): boolean => lstatSync(path.join(this.#home, name), { throwIfNoEntry: false }) !== undefined;
    if (isPresent()) {
      this.notes.push(`${category}: ${name} already exists.`);
      return;
    }
    this.#addItem(category, path.basename(name), name, (destination) => {
      if (isPresent()) throw new SkippedItemError(`${destination} already exists.`);
      // An interrupted copy must not count as present in the next run.
      const temporaryPath = path.join(path.dirname(destination), `.migrate-${process.pid}.tmp`);
      try {
        createPath(temporaryPath);
        renameSync(temporaryPath, destination);
      } finally {
        rmSync(temporaryPath, { recursive: true, force: true });
      }
    });
  }

  #addItem(category: Category, label: string, name: string, writeDestination: (destination: string) => unknown): void {
    const destination = path.join(this.#home, name);
    const apply = (): unknown => {
      if (this.#sourceDirectories.some((directory) => isWithin(directory, resolveRealPath(destination))))
        throw new SkippedItemError(`${destination} resolves to a path in another agent's directory.`);
      mkdirSync(path.dirname(destination), { recursive: true, mode: 0o700 });
      return writeDestination(destination);
    };
    this.items.push({ category, label, apply });
  }

  #readValue(name: string, keys: readonly string[]): unknown {
    const getProperty = (parent: unknown, key: string): unknown =>
      Object.getOwnPropertyDescriptor(Object(parent), key)?.value;
    return keys.reduce<unknown>(getProperty, readConfig(path.join(this.#home, name), recordSchema));
  }
}

/** An item conflicts with the present configuration. It is reported, and is not a failure. */
export class SkippedItemError extends PilcrowError {}
