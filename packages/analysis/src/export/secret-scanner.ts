// Finds credentials in text: by their format, and by the variable that they are assigned to.

import { isTokenLike } from "@pilcrow/session";
import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { mayContainFormattedSecret, SCANNER_RULES } from "./secret-formats.ts";

const BATCH_CHARS = 1_000_000;
const MIN_SECRET_LENGTH = 8;
/**
 * Matches the operator of `NAME=value` in shell, dotenv, YAML, JSON and source code, and captures the value and the name.
 * Starting at the operator is faster than trying every word, and lets a value start another assignment.
 */
const ASSIGNMENT =
  /[:=](?=[ \t]{0,40}\\?["'`]?(?:Bearer )?([\w+][\w+/=.~-]{7,4096}))(?<=(?<!\w)(\w{1,80})\\?["']?\]?[ \t]{0,40}[:=])/g;
/** A line of the body of a PEM key. An output that is truncated within a key contains only some of these. */
const PEM_BODY_LINE = /^[\w+/=]{20,}$/gm;
const CREDENTIAL_SUFFIXES = "api_?key|access_?key|token|secret|secret_?key|password|authorization";
const CREDENTIAL_NAME = new RegExp(`(?:${CREDENTIAL_SUFFIXES})$`, "i");
/** A superset of what `ASSIGNMENT` allows on either side of the operator, once that is escaped as JSON. */
const ESCAPED_PADDING = /[\\"'`\]t ]{0,90}/.source;
/** A value such as `process.env.OPENAI_API_KEY` or `OTHER_VARIABLE`. */
const CODE_REFERENCE = /^(?:[a-z_]+(?:\.[a-z_]+)+|[a-z]+(?:_[a-z]+)+)$/i;

secretLintProfiler.setEnabled(false);

/** Returns the credentials in `texts`. `keyVariables` are the names of the variables that hold provider keys. */
export async function findSecrets(texts: Iterable<string>, keyVariables: ReadonlySet<string>): Promise<Set<string>> {
  const secrets = new Set<string>();
  for (const content of joinInBatches(texts)) {
    for (const secret of [...findAssignedSecrets(content, keyVariables), ...(await findFormattedSecrets(content))]) {
      if (secret.length >= MIN_SECRET_LENGTH) secrets.add(secret);
      for (const line of secret.match(PEM_BODY_LINE) ?? []) secrets.add(line);
    }
  }
  return secrets;
}

/** Returns a predicate that is false for a JSON text in whose strings `findSecrets` finds nothing. */
export function createSecretPrefilter(keyVariables: ReadonlySet<string>): (json: string) => boolean {
  const names = [CREDENTIAL_SUFFIXES, ...Array.from(keyVariables, (name) => RegExp.escape(name))].join("|");
  const assignment = new RegExp(
    `[:=](?<=(?:${names})${ESCAPED_PADDING}[:=])${ESCAPED_PADDING}(?:Bearer )?[\\w+/=.~-]{8}`,
    "i",
  );
  return (json) => assignment.test(json) || mayContainFormattedSecret(json);
}

function* joinInBatches(texts: Iterable<string>): IterableIterator<string> {
  let batch = "";
  for (const text of texts) {
    batch += `${text}\n\0\n`;
    if (batch.length < BATCH_CHARS) continue;
    yield batch;
    batch = "";
  }
  yield batch;
}

function* findAssignedSecrets(content: string, keyVariables: ReadonlySet<string>): IterableIterator<string> {
  for (const [, assigned = "", name = ""] of content.matchAll(ASSIGNMENT)) {
    const value = assigned.replace(/\.+$/, "");
    const isSecret = keyVariables.has(name.toUpperCase())
      ? value.length >= 16 || /\d/.test(value)
      : CREDENTIAL_NAME.test(name) && isTokenLike(value);
    if (isSecret && !CODE_REFERENCE.test(value)) yield value;
  }
}

async function findFormattedSecrets(content: string): Promise<string[]> {
  const { messages } = await lintSource({
    source: { content, filePath: "session.txt", ext: ".txt", contentType: "text" },
    options: { config: { rules: SCANNER_RULES }, noPhysicFilePath: true },
  });
  // The AWS and npm rules start `range` at the variable's name, with the length of the value; `data` has the value.
  return messages.map(({ range: [start, end], data }) => {
    const isMatch = (value: unknown): value is string =>
      typeof value === "string" && value.length === end - start && content.includes(value, start);
    return Object.values(data ?? {}).find(isMatch) ?? content.slice(start, end);
  });
}
