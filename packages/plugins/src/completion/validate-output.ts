import { getErrorMessage, oneLine, UsageError } from "@pilcrow/core";
import { Ajv } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

const MAX_LISTED_ERRORS = 10;
const CODE_BLOCK = /^```\w*\r?\n(.*?)\n```$/gms;

export type OutputValidator = (answer: string) => { value: unknown } | { problem: string };

/** Throws if `schema` is invalid. The dialect is that of `$schema`, by default 2020-12. */
export function compileOutputSchema(schema: object | boolean): OutputValidator {
  const { $schema: dialect = "" } = schema as { $schema?: string };
  const Dialect = /draft-0/.test(dialect) ? Ajv : /2019-09/.test(dialect) ? Ajv2019 : Ajv2020;
  const ajv = addFormats.default(new Dialect({ strict: false, allErrors: true, logger: false }));
  try {
    const validate = ajv.compile(typeof schema === "object" ? { ...schema, $schema: undefined } : schema);
    return (answer) => {
      const codeBlocks = [...answer.matchAll(CODE_BLOCK)];
      let value: unknown;
      try {
        value = JSON.parse(codeBlocks.length === 1 ? (codeBlocks[0]?.[1] ?? "") : answer);
      } catch (error) {
        return { problem: `it is not JSON (${oneLine(getErrorMessage(error), 200)}).` };
      }
      if (validate(value)) return { value };
      const errors = (validate.errors ?? []).slice(0, MAX_LISTED_ERRORS);
      const descriptions = errors.map(
        ({ instancePath, message, params }) => `${instancePath || "the value"} ${message} ${JSON.stringify(params)}`,
      );
      return { problem: `${descriptions.join("; ")}.` };
    };
  } catch (error) {
    throw new UsageError(`The output schema is invalid: ${getErrorMessage(error)}`);
  }
}
