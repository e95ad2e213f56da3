// Makes the answer to a prompt one JSON value that validates against the prompt's `outputSchema`.
import type { Plugin } from "@pilcrow/session";
import { formatSchemaMismatch, formatSchemaNotice } from "./prompts.ts";
import type { OutputValidator } from "./validate-output.ts";

const MAX_ATTEMPTS = 3;

/** Also escapes the control characters that JSON allows, because they would be removed from printed text. */
const toPrintableJson = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u202d\u202e]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export function createOutputSchemaPlugin(): Plugin {
  let validateAnswer: OutputValidator | undefined;
  let mismatchCount = 0;
  return {
    isParentOnly: true,
    async beforePrompt(_text, { input: { outputSchema } }) {
      [validateAnswer, mismatchCount] = [undefined, 0];
      if (outputSchema === undefined) return [];
      validateAnswer = (await import("./validate-output.ts")).compileOutputSchema(outputSchema);
      return [{ type: "notice", kind: "schema", text: formatSchemaNotice(outputSchema) }];
    },
    afterTurn({ status, answer }, { input: { outputSchema = true } }) {
      if (status !== "done" || !validateAnswer) return undefined;
      const result = validateAnswer(answer);
      if ("value" in result)
        return { outcome: { status, answer: toPrintableJson(result.value), output: result.value } };
      if (++mismatchCount < MAX_ATTEMPTS)
        return {
          feedback: formatSchemaMismatch(result.problem, outputSchema),
          summary: "The answer does not match the output schema.",
        };
      const error = `The answer does not match the output schema after ${MAX_ATTEMPTS} attempts: ${result.problem}`;
      return { outcome: { status: "limit", answer, error } };
    },
  };
}
