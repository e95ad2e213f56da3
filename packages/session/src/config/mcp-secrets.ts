// Lists the credentials that MCP server configurations contain or refer to.
import * as z from "zod";
import type { Env } from "../workspace.ts";
import { readConfig } from "./files.ts";

const SECRET_NAME = /(?:auth|authorization|key|token|secret|cookie|password|passwd|credential|(?:^|_)pat)s?$/i;
/** Also matches settings such as `AUTH_TYPE`, so the value decides. */
const POSSIBLY_SECRET_NAME = /auth|key|token|secret|passw/i;
const VARIABLE = /\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g;
/** `name=value` or `name: value` inside an argument or a URL. */
const INLINE_ASSIGNMENT = /(?<![\w-])([\w-]+)(?:=|: )((?:(?:Bearer|Basic|Token) +)?[^\s&]+)/gi;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/g;

const stringMap = z.record(z.string(), z.coerce.string()).catch({});
const serverSchema = z
  .object({ env: stringMap, headers: stringMap, args: z.array(z.coerce.string()).catch([]), url: z.string().catch("") })
  .catch({ env: {}, headers: {}, args: [], url: "" });
const fileSchema = z.object({ mcpServers: z.record(z.string(), z.unknown()).catch({}) });

/** Returns whether `value` has the shape of a generated token: 16 or more characters with a letter and a digit, and no path. */
export const isTokenLike = (value: string): boolean =>
  /^[\w+][\w+/=.~-]{15,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);

/** Returns the server entries of `files`. An unreadable file is skipped: the MCP client reports it. */
export function readMcpServerEntries(files: readonly string[]): unknown[] {
  return files.flatMap((file) => {
    try {
      return Object.values(readConfig(file, fileSchema)?.mcpServers ?? {});
    } catch {
      return [];
    }
  });
}

/** Returns the credentials of `serverEntries`, with `${VAR}` references resolved in `environment`. */
export function listMcpSecrets(serverEntries: readonly unknown[], environment: Env): string[] {
  const secrets = new Set<string>();

  function addSecret(value: string): void {
    const secret = value.trim().replace(/^(Bearer|Basic|Token) +/i, "");
    const isPlaceholder = secret.length < 8 || (secret.length < 16 && !/\d/.test(secret));
    if (!isPlaceholder && !/^[/~.]|^\w+:\/\//.test(secret)) secrets.add(secret);
  }

  function scanField(name: string, template: string): void {
    const value = template.replace(VARIABLE, (_, variable: string, fallback = "") => {
      const resolved = environment[variable] || fallback;
      if (SECRET_NAME.test(variable) || SECRET_NAME.test(name) || isTokenLike(resolved)) addSecret(resolved);
      return resolved;
    });
    if (SECRET_NAME.test(name) || (POSSIBLY_SECRET_NAME.test(name) && isTokenLike(value))) addSecret(value);
    for (const [, key = "", assigned = ""] of value.matchAll(INLINE_ASSIGNMENT)) {
      if (SECRET_NAME.test(key)) addSecret(assigned);
    }
    for (const [, password = ""] of value.matchAll(URL_PASSWORD)) addSecret(password);
  }

  for (const { env, headers, args, url } of serverEntries.map((entry) => serverSchema.parse(entry))) {
    for (const [name, template] of [...Object.entries(env), ...Object.entries(headers)]) scanField(name, template);
    for (const [index, argument] of args.entries()) {
      const flag = /^--?[\w-]+$/.exec(args[index - 1] ?? "")?.[0] ?? "";
      scanField(argument.startsWith("-") ? "" : flag, argument);
    }
    scanField("", url);
  }
  return [...secrets];
}
