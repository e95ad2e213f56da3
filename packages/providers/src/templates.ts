// Keys and header values as users write them: a literal, `$NAME` or `${NAME}`, or `!command`.
import { exec } from "node:child_process";
import { UsageError } from "@pilcrow/core";
import type { Env } from "./spec.ts";

const REFERENCE = /\$(?:([$!])|\{([A-Za-z_]\w*)\}|([A-Za-z_]\w*))/g;
const COMMAND_TIMEOUT_MS = 30_000;

export const isCommand = (template: string): boolean => template.startsWith("!");

export function listVariables(template: string): string[] {
  if (isCommand(template)) return [];
  return [...template.matchAll(REFERENCE)].flatMap(([, , braced, bare]) => braced ?? bare ?? []);
}

export const findUnsetVariable = (template: string, env: Env): string | undefined =>
  listVariables(template).find((name) => !env[name]);

export const interpolateTemplate = (template: string, env: Env): string =>
  template.replace(REFERENCE, (_, escaped, braced, bare) => escaped ?? env[braced ?? bare] ?? "").trim();

/** Returns a template that evaluates to the literal `value`. */
export const escapeTemplate = (value: string): string => value.replace(/\$|^!/g, "$$$&");

/** Runs a `!command` template. Errors name `location` (file and key) and omit the output, which may contain the secret. */
export function runTemplateCommand(template: string, env: Env, cwd: string, location: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = exec(template.slice(1), { env, cwd, timeout: COMMAND_TIMEOUT_MS }, (error, stdout) => {
      if (!error && stdout.trim()) return resolve(stdout.trim());
      const outcome = !error ? "printed nothing" : error.killed ? "timed out" : `failed with status ${error.code}`;
      reject(new UsageError(`${location}: the command ${outcome}`));
    });
    child.stdin?.end();
  });
}
