// auth.json, in Pi's format. Another program's OAuth logins are kept but not used: a refresh would revoke its tokens.

import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { getErrorMessage, PilcrowError, parseConfig } from "@pilcrow/core";
import { writeFileAtomically } from "@pilcrow/tools";
import * as z from "zod";
import { readIfPresent } from "./files.ts";

const createCredentialSchema = () =>
  z.looseObject({ type: z.string(), key: z.string().optional(), env: z.record(z.string(), z.string()).optional() });
export type StoredCredential = z.infer<ReturnType<typeof createCredentialSchema>>;

/** The `client` of an OAuth entry that Pilcrow obtained. */
export const OAUTH_CLIENT = "pilcrow";

export type OwnOAuthCredential = StoredCredential & { type: "oauth"; access: string; refresh: string; expires: number };

export function isOwnOAuthCredential(entry: StoredCredential | undefined): entry is OwnOAuthCredential {
  return entry?.type === "oauth" && entry.client === OAUTH_CLIENT && typeof entry.access === "string";
}

export function readAuthFile(file: string): Map<string, StoredCredential> {
  const bytes = readIfPresent(file);
  return new Map(bytes && Object.entries(parseConfig(bytes, file, z.record(z.string(), createCredentialSchema()))));
}

export function writeAuthFile(file: string, entries: Map<string, StoredCredential>): void {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileAtomically(file, `${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`, { flush: true });
  } catch (error) {
    throw new PilcrowError(`${file}: cannot be written (${getErrorMessage(error)})`);
  }
}
