// The view of a session that exports are written from: no credentials, and no diffs, which the model never saw.

import { globSync } from "node:fs";
import path from "node:path";
import {
  type Entry,
  type EntryOf,
  type EntryQuery,
  getByteLength,
  oneLine,
  type Part,
  type Row,
  unwrapEntry,
} from "@pilcrow/core";
import type { Workspace } from "@pilcrow/session";
import { listKnownSecrets, listMcpConfigFiles, listMcpSecrets, readMcpServerEntries, readText } from "@pilcrow/session";
import { type ExportSource, parseRow, type SessionReader, serializeRow } from "@pilcrow/store";
import { REDACTED_KEY } from "@pilcrow/tools";
import { createSecretPrefilter, findSecrets } from "./secret-scanner.ts";

const TITLE_BYTES = 200;
const SIGNING_API = "anthropic-messages";

/** Scans all of `log` first, so that a credential that is recognised in one entry is removed from every entry. */
export async function createRedactedSession(workspace: Workspace, log: SessionReader): Promise<ExportSource> {
  const { info } = log;
  const secrets = await collectSecrets(workspace, log);
  const pattern = new RegExp(secrets.map((secret) => RegExp.escape(secret)).join("|"), "g");
  const redactText = (text: string): string => (secrets.length ? text.replace(pattern, REDACTED_KEY) : text);
  const containsSecret = (entry: Entry): boolean => listStrings(entry).some((text) => redactText(text) !== text);
  const escapedPattern = createEscapedPattern(secrets);
  const firstRedactedEntry = Iterator.from(secrets.length ? log.serializedRows() : [])
    .filter((json) => escapedPattern.test(json))
    .map((json) => parseRow(json).entry)
    .find(containsSecret);

  /** Returns false if `redactRow` would not change the row that `json` serializes. */
  const mayNeedRedaction = (json: string): boolean =>
    json.includes('diff":') ||
    (secrets.length > 0 && escapedPattern.test(json)) ||
    (firstRedactedEntry !== undefined && json.includes(SIGNING_API));

  function redactEntry<Stored extends Entry>(stored: Stored): Stored {
    const entry = (secrets.length ? mapStrings(stored, redactText) : stored) as Entry;
    const ownEntry = unwrapEntry(entry);
    if (ownEntry.type === "result") delete ownEntry.details?.diff;
    // Anthropic rejects a thinking signature once that block or any message before it has changed.
    if (entry.type === "assistant" && entry.origin.api === SIGNING_API) {
      if (firstRedactedEntry && entry.id >= firstRedactedEntry.id) entry.parts = entry.parts.flatMap(removeSignature);
    }
    return entry as Stored;
  }

  function redactRow(row: Row): Row {
    const entry = redactEntry(row.entry);
    const whole = row.whole && redactText(row.whole);
    if (whole && whole !== row.whole && "wholeBytes" in entry) entry.wholeBytes = getByteLength(whole);
    return { entry, whole };
  }

  // The stored title may end in the middle of a credential.
  const [prompt] = log.entries({ types: ["user"] });
  const title = oneLine(redactText(prompt?.text ?? "").trimStart(), TITLE_BYTES);
  return {
    info: { ...info, title, name: info.name && redactText(info.name) },
    get(id) {
      const entry = log.get(id);
      return entry && redactEntry(entry);
    },
    entries: <Type extends Entry["type"]>(query?: EntryQuery<Type>): IterableIterator<EntryOf<Type>> =>
      Iterator.from(log.entries({ through: info.entries, ...query })).map(redactEntry),
    serializedRows: (query) =>
      Iterator.from(log.serializedRows({ through: info.entries, ...query })).map((json) =>
        mayNeedRedaction(json) ? serializeRow(redactRow(parseRow(json))) : json,
      ),
  };
}

/** Returns a pattern that matches the JSON of every string that contains one of `secrets`. */
function createEscapedPattern(secrets: readonly string[]): RegExp {
  // A surrogate is escaped only if it is unpaired, which can differ between a secret and the text around it.
  const escapeSecret = (secret: string): string =>
    RegExp.escape(JSON.stringify(secret.replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "")).slice(1, -1));
  return new RegExp(secrets.map(escapeSecret).join("|"));
}

/** Returns the credentials of the configuration, of the project's dotenv files and of `log`, longest first. */
async function collectSecrets(workspace: Workspace, log: SessionReader): Promise<string[]> {
  const { cwd, name = "" } = log.info;
  const configFiles = listMcpConfigFiles({
    ...workspace,
    cwd,
    projectConfigDirectory: path.join(cwd, ".pilcrow"),
    trusted: true,
  });
  const keyVariables = new Set([...workspace.models.listSecretEnvNames(), "OPENVIKING_API_KEY"]);
  const mayContainSecret = createSecretPrefilter(keyVariables);
  function* listTexts(): IterableIterator<string> {
    yield name;
    yield* readDotenvFiles(cwd);
    for (const json of log.serializedRows()) if (mayContainSecret(json)) yield* listStrings(parseRow(json));
  }
  return [
    ...listKnownSecrets(workspace),
    ...listMcpSecrets(readMcpServerEntries(configFiles), workspace.env),
    ...(await findSecrets(listTexts(), keyVariables)),
  ].sort((a, b) => b.length - a.length);
}

function readDotenvFiles(directory: string): string[] {
  return globSync(".env*", { cwd: directory }).flatMap((name) => {
    try {
      return readText(path.join(directory, name)) ?? [];
    } catch {
      // `.env` is also a common name for a virtual environment's directory.
      return [];
    }
  });
}

function removeSignature(part: Part): Part[] {
  if (part.type !== "thinking") return [part];
  return part.redacted ? [] : [{ type: "thinking", text: part.text }];
}

/** Returns a copy of the JSON `value` with `transform` applied to each string other than image data. */
function mapStrings(value: unknown, transform: (text: string) => string): unknown {
  if (typeof value === "string") return transform(value);
  if (Array.isArray(value)) return value.map((element) => mapStrings(element, transform));
  if (typeof value !== "object" || value === null) return value;
  const isImage = "mimeType" in value && String(value.mimeType).startsWith("image/");
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [
      key,
      isImage && key === "data" ? field : mapStrings(field, transform),
    ]),
  );
}

function listStrings(value: unknown): string[] {
  const strings: string[] = [];
  mapStrings(value, (text) => {
    strings.push(text);
    return text;
  });
  return strings;
}
