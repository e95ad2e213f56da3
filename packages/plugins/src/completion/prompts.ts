export const formatCheckNotice = (command: string): string =>
  `[When you finish, this check runs, and the work is done only once it passes: ${command}]`;

export const formatCheckFailure = (command: string, attempt: number, maxAttempts: number, output: string): string =>
  `[The check failed (attempt ${attempt} of ${maxAttempts}), so the request is still pending. Fix the cause; do not weaken the check.]\n$ ${command}\n${output}`;

export const formatSchemaNotice = (schema: object | boolean): string =>
  `[Your final reply to the next request must be exactly one JSON value, with no other text, that validates against this JSON Schema]\n${JSON.stringify(schema)}`;

export const formatSchemaMismatch = (problem: string, schema: object | boolean): string =>
  `[Your reply was not accepted: ${problem} Reply again with only the JSON value. The schema is:]\n${JSON.stringify(schema)}`;
