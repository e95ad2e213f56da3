// Times the first checkpoint of a workspace, and incremental ones after ten of its files change.
// usage: node benchmarks/src/checkpoints.ts [FILE_COUNT...]
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { CheckpointStore, diffTrees, getDatabasePath, takeCheckpoint } from "@pilcrow/plugins/checkpoints";
import { formatMarkdownTable } from "./markdown.ts";
import { computeMedian, generateSourceText } from "./measure.ts";

const FILES_PER_DIRECTORY = 20;
const DIRECTORIES_PER_PACKAGE = 25;
const CHANGED_FILE_COUNT = 10;
const RUN_COUNT = 9;

function getFilePath(cwd: string, index: number): string {
  const directoryIndex = Math.floor(index / FILES_PER_DIRECTORY);
  return join(
    cwd,
    `package-${Math.floor(directoryIndex / DIRECTORIES_PER_PACKAGE)}`,
    `module-${directoryIndex}`,
    `file-${index}.ts`,
  );
}

async function measureTime(operation: () => Promise<void>): Promise<{ wallMs: number; cpuMs: number }> {
  const [startMs, startUsage] = [performance.now(), process.cpuUsage()];
  await operation();
  const { user, system } = process.cpuUsage(startUsage);
  return { wallMs: performance.now() - startMs, cpuMs: (user + system) / 1000 };
}

async function measureWorkspace(fileCount: number): Promise<number[]> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pilcrow-checkpoints-")));
  try {
    const location = { cwd: join(root, "work"), home: join(root, "home"), env: {} };
    for (let index = 0; index < fileCount; index++) {
      const path = getFilePath(location.cwd, index);
      if (index % FILES_PER_DIRECTORY === 0) mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, generateSourceText(`file${index}`, 500));
    }
    writeFileSync(join(location.cwd, ".gitignore"), "node_modules/\ndist/\n*.log\n");
    const databasePath = getDatabasePath(location.home, location.cwd);
    using store = new CheckpointStore(databasePath);
    let tree = "";
    const first = await measureTime(async () => {
      ({ tree } = await takeCheckpoint(store, location));
    });
    const runs = [];
    for (let run = 0; run < RUN_COUNT; run++) {
      for (let change = 0; change < CHANGED_FILE_COUNT; change++)
        appendFileSync(
          getFilePath(location.cwd, (Math.floor((change * fileCount) / CHANGED_FILE_COUNT) + run) % fileCount),
          "// changed\n",
        );
      const record = (newTree: string): void => {
        const changes = [...diffTrees(store, tree, newTree)];
        if (changes.length !== CHANGED_FILE_COUNT)
          throw new Error(`Expected ${CHANGED_FILE_COUNT} changes, but found ${changes.length}.`);
        store.addDelta({ session: "benchmark", id: run, through: run, at: Date.now(), changes });
        tree = newTree;
      };
      runs.push(await measureTime(async () => void (await takeCheckpoint(store, location, { record }))));
    }
    const medians = [computeMedian(runs.map(({ wallMs }) => wallMs)), computeMedian(runs.map(({ cpuMs }) => cpuMs))];
    return [fileCount, first.wallMs, ...medians, statSync(databasePath).size / 1e6].map(Math.round);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

const fileCounts = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000];
const rows = [];
for (const fileCount of fileCounts) rows.push(await measureWorkspace(fileCount));
console.log(
  formatMarkdownTable(["Files", "First (ms)", "Incremental (ms)", "Incremental CPU (ms)", "Stored (MB)"], rows),
);
