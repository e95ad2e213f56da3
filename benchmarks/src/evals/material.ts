// Seeded text for the evaluations' projects.
import { createHash } from "node:crypto";
import { BYTES_PER_TOKEN } from "@pilcrow/core";

const SUBJECTS: readonly string[] = `invoice weather playlist parking recipe payroll chess library flight garden
  auction museum laundry vaccine podcast harbor lottery bakery telescope wedding bicycle aquarium election furniture`.split(
  /\s+/,
);

export const getSubject = (index: number): string => SUBJECTS[index % SUBJECTS.length] ?? "";

/** Returns `length` hexadecimal digits of the hash of `parts`. */
export const hashToHex = (length: number, ...parts: unknown[]): string =>
  createHash("sha256").update(parts.join(" ")).digest("hex").slice(0, length);

export const pickInteger = (min: number, max: number, ...parts: unknown[]): number =>
  min + (Number.parseInt(hashToHex(8, ...parts), 16) % (max - min + 1));

export const formatOrdinal = (index: number): string => String(index + 1).padStart(2, "0");

/** Returns about `tokens` tokens of generated text with `needle` in the middle, which truncation omits. */
export function generateHaystack(tokens: number, needle: string, generatePiece: (index: number) => string): string {
  const pieces: string[] = [];
  for (let bytes = needle.length; bytes < tokens * BYTES_PER_TOKEN; bytes += (pieces.at(-1)?.length ?? 0) + 1) {
    pieces.push(generatePiece(pieces.length));
  }
  return `${pieces.toSpliced(pieces.length / 2, 0, needle).join("\n")}\n`;
}

const VERBS = ["load", "merge", "check", "rank", "trim", "export", "audit"];

export function generateSource(path: string, subject: string, batch: number, tokens: number): string {
  const header = `// ${path}: keeps the ${subject} records.\n`;
  const body = generateHaystack(tokens - 15, `export const MAX_BATCH = ${batch};\n`, (index) =>
    [
      `/** Step ${index} in handling ${subject} records. */`,
      `export function ${VERBS[index % VERBS.length]}${index}(records: { weight: number; label: string }[]): string[] {`,
      `  const kept = records.filter((record) => record.weight > ${pickInteger(1, 99, path, index)});`,
      `  return kept.map((record) => record.label.trim()).slice(0, ${pickInteger(2, 40, index, path)});`,
      "}\n",
    ].join("\n"),
  );
  return header + body;
}
