import { hash } from "node:crypto";

/** Providers accept tool names of up to 64 letters, digits, `_` and `-`. */
const MAX_NAME_LENGTH = 64;
const MAX_SERVER_NAME_LENGTH = 24;
const HASH_LENGTH = 6;

export const hashName = (text: string, length: number): string => hash("sha256", text).slice(0, length);

/** Returns the prefix of the tool names of `server`. No server's prefix starts with another's. */
export const getToolPrefix = (server: string): string =>
  `mcp__${sanitizeName(server, MAX_SERVER_NAME_LENGTH, /[^\w-]|_+(?=_)|_$/g)}__`;

export function getQualifiedToolName(server: string, tool: string): string {
  const prefix = getToolPrefix(server);
  return prefix + sanitizeName(tool, MAX_NAME_LENGTH - prefix.length, /[^\w-]/g);
}

/** Returns `name` within `maxLength` and without `invalidPattern`. A changed name gets a hash suffix to keep it unique. */
function sanitizeName(name: string, maxLength: number, invalidPattern: RegExp): string {
  const sanitized = name.replace(invalidPattern, "-");
  if (sanitized === name && name.length <= maxLength) return name;
  return `${sanitized.slice(0, maxLength - HASH_LENGTH - 1)}-${hashName(name, HASH_LENGTH)}`;
}
