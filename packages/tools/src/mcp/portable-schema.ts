// A provider rejects the whole request for one tool schema outside its dialect, so only a common subset is declared.
import * as z from "zod";

const MAX_DEPTH = 10;
/** Without one of these keywords, a schema would describe different arguments. */
const STRUCTURAL_KEYWORDS = ["$ref", "$dynamicRef", "allOf", "oneOf", "not", "if", "prefixItems", "patternProperties"];
/** Providers accept different values for these, so they become part of the description. The server still checks them. */
const DESCRIBED_KEYWORDS = ["format", "pattern", "const", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"];
const PROPERTY_NAME = /^[\w.-]{1,64}$/;

const boundSchema = z.number().optional();
const lengthSchema = z.int().nonnegative().optional();
/** One node of a schema. Parsing drops every other keyword. */
const nodeSchema = z.object({
  type: z.enum(["object", "array", "string", "number", "integer", "boolean", "null"]).optional(),
  description: z.string().optional(),
  properties: z.record(z.string().regex(PROPERTY_NAME), z.unknown()).optional(),
  required: z.array(z.string()).optional(),
  additionalProperties: z.unknown().optional(),
  items: z.unknown().optional(),
  anyOf: z.array(z.unknown()).min(1).optional(),
  enum: z.array(z.string().min(1)).min(1).optional(),
  default: z.unknown().optional(),
  minimum: boundSchema,
  maximum: boundSchema,
  minLength: lengthSchema,
  maxLength: lengthSchema,
  minItems: lengthSchema,
  maxItems: lengthSchema,
});
type SchemaNode = z.infer<typeof nodeSchema>;

/** Returns `inputSchema` in the subset of JSON Schema that providers share, or undefined if it has no such form. */
export function toPortableSchema(inputSchema: Record<string, unknown>): Record<string, unknown> | undefined {
  const root = convertNode({ type: "object", properties: {}, ...inputSchema }, 0);
  return root?.type === "object" && !root.anyOf && !root.enum ? root : undefined;
}

function convertNode(input: unknown, depth: number): SchemaNode | undefined {
  const node = nodeSchema.safeParse(input).data;
  const keywords: Record<string, unknown> = Object(input);
  if (!node || depth > MAX_DEPTH || STRUCTURAL_KEYWORDS.some((keyword) => keyword in keywords)) return undefined;
  if (!isSelfConsistent(node)) return undefined;

  let isPortable = true;
  function convertChild(child: unknown): SchemaNode | undefined {
    const converted = convertNode(child, depth + 1);
    isPortable &&= converted !== undefined;
    return converted;
  }
  if (node.type === "object") {
    const properties = Object.entries(node.properties ?? {});
    node.properties = Object.fromEntries(properties.map(([name, child]) => [name, convertChild(child)]));
  }
  if (node.type === "array") node.items = convertChild(node.items);
  if (node.anyOf) node.anyOf = node.anyOf.map(convertChild);
  const { additionalProperties } = node;
  if (additionalProperties !== undefined && typeof additionalProperties !== "boolean") {
    const acceptsAnyValue = JSON.stringify(additionalProperties) === "{}";
    node.additionalProperties = acceptsAnyValue || convertChild(additionalProperties);
  }
  const constraints = DESCRIBED_KEYWORDS.filter((keyword) => keyword in keywords).map(
    (keyword) => `(${keyword}: ${JSON.stringify(keywords[keyword])})`,
  );
  if (constraints.length) node.description = [node.description ?? [], constraints].flat().join(" ");
  return isPortable ? node : undefined;
}

/** Returns true if `node` has a type, and only keywords that belong to that type. */
function isSelfConsistent({ type, anyOf, properties, required = [], items, enum: values }: SchemaNode): boolean {
  return (
    (type !== undefined || anyOf !== undefined) &&
    (properties === undefined || type === "object") &&
    (items === undefined || type === "array") &&
    (values === undefined || type === "string") &&
    new Set(required).size === required.length &&
    required.every((name) => Object.hasOwn(properties ?? {}, name))
  );
}
