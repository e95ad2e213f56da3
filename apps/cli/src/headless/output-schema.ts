import { readFileSync, statSync } from "node:fs";
import { UsageError } from "@pilcrow/core";
import { readConfig } from "@pilcrow/session";
import * as z from "zod";

const jsonSchema = z.union([z.looseObject({}), z.boolean()], "expected a JSON Schema, which is an object");

export function readOutputSchema(file: string): object | boolean {
  const schema = readConfig(file, jsonSchema);
  if (schema === undefined) throw new UsageError(`--output-schema: ${file} does not exist.`);
  // `readConfig` returns `{}` for an empty file, and that schema would accept every answer.
  if (
    typeof schema === "object" &&
    Object.keys(schema).length === 0 &&
    statSync(file).isFile() &&
    !readFileSync(file).includes("{")
  )
    throw new UsageError(`--output-schema: ${file} is empty. To accept any JSON value, use the schema {}.`);
  return schema;
}
