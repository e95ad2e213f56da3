// The small project that the demo works on: ledgers with one wrong rate, and a build log that is printed only once.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

export const LEDGERS: string[] = Array.from({ length: 30 }, (_, index) => `ledgers/region-${index + 1}.txt`);

export const TASK: string =
  "Run ./build.sh, then audit every ledger: each must have rate = 20. Fix what is wrong, and tell me the build's checksum.";

export function writeProject(directory: string): void {
  mkdirSync(path.join(directory, "ledgers"), { recursive: true });
  for (const [index, name] of LEDGERS.entries()) {
    const rows = Array.from(
      { length: 200 },
      (_, row) => `invoice ${index * 1000 + row}: ${(row * 7919) % 9973} EUR, paid in full and on time`,
    );
    writeFileSync(path.join(directory, name), [`rate = ${index % 12 === 7 ? 19 : 20}`, ...rows, ""].join("\n"));
  }
  const script = [
    "#!/bin/sh",
    'seq -f "compiled unit %g" 300',
    'echo "checksum: $$-$(date +%s)"',
    'seq -f "linked unit %g" 300',
  ];
  writeFileSync(path.join(directory, "build.sh"), `${script.join("\n")}\n`, { mode: 0o755 });
}
