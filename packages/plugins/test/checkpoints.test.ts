import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Journal } from "@pilcrow/core";
import { openStore } from "@pilcrow/store";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { CheckpointStore } from "../src/checkpoints/checkpoint-store.ts";
import { getDatabasePath } from "../src/checkpoints/database.ts";
import { performRewind, planRewind } from "../src/checkpoints/rewind.ts";
import { takeCheckpoint } from "../src/checkpoints/scan.ts";
import { diffTrees } from "../src/checkpoints/tree.ts";

const { SEED = 1, RUNS = 60 } = process.env;
/** Byte strings. Only Linux accepts the last, which is not valid UTF-8. */
const NAMES = ["a", "a.b", "-x y\n", "\xc3\xa9", ".env", ...(process.platform === "linux" ? ["\xff\xfe"] : [])];

type Node = { content: string; mode: number } | { target: string } | { children: Record<string, Node>; mode: number };

const { children: treeArbitrary } = fc.letrec<{ node: Node; children: Record<string, Node> }>((tie) => ({
  children: fc.dictionary(fc.constantFrom(...NAMES), tie("node"), { maxKeys: 4, noNullPrototype: true }),
  node: fc.oneof(
    { maxDepth: 3 },
    fc.record({
      content: fc.constantFrom("", "x\n", "y\n", "\0\xff", "long\n".repeat(200)),
      mode: fc.constantFrom(0o644, 0o755, 0o400),
    }),
    fc.record({ target: fc.constantFrom("a", "..", "missing") }),
    fc.record({ children: tie("children"), mode: fc.constantFrom(0o755, 0o700) }),
  ),
}));

const toBytes = (text: string): Buffer => Buffer.from(text, "latin1");

/** Makes `directory` equal to `children`. Existing files are rewritten in place, often with the same size and timestamp. */
function writeTree(directory: string, children: Record<string, Node>): void {
  for (const name of readdirSync(toBytes(directory), "latin1")) {
    const [path, node] = [toBytes(join(directory, name)), children[name] ?? {}];
    const stats = lstatSync(path);
    if (("content" in node && stats.isFile()) || ("children" in node && stats.isDirectory())) chmodSync(path, 0o700);
    else rmSync(path, { recursive: true, force: true });
  }
  for (const [name, node] of Object.entries(children)) {
    const path = join(directory, name);
    if ("target" in node) {
      symlinkSync(node.target, toBytes(path));
      continue;
    }
    if ("content" in node) writeFileSync(toBytes(path), toBytes(node.content));
    else {
      if (!lstatSync(toBytes(path), { throwIfNoEntry: false })) mkdirSync(toBytes(path));
      writeTree(path, node.children);
    }
    chmodSync(toBytes(path), node.mode);
  }
}

function readTree(directory: string): Record<string, Node> {
  const entries = readdirSync(toBytes(directory), "latin1").map((name): [string, Node] => {
    const path = join(directory, name);
    const stats = lstatSync(toBytes(path));
    const mode = stats.mode & 0o777;
    if (stats.isSymbolicLink()) return [name, { target: readlinkSync(toBytes(path)) }];
    return [
      name,
      stats.isFile() ? { content: readFileSync(toBytes(path), "latin1"), mode } : { children: readTree(path), mode },
    ];
  });
  return Object.fromEntries(entries);
}

function createProject(homeName = "home") {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pilcrow-checkpoints-")));
  const location = { cwd: join(root, "work"), home: join(root, homeName), env: {} };
  mkdirSync(location.cwd);
  const sessions = openStore(location.home);
  const log = sessions.create({ cwd: location.cwd });
  const store = new CheckpointStore(getDatabasePath(location.home, location.cwd));
  return {
    store,
    location,
    sessionId: log.info.id,
    journal: new Journal(log),
    [Symbol.dispose]() {
      store.close();
      log.close();
      sessions.close();
      rmSync(root, { recursive: true });
    },
  };
}

it("restores random file trees by any sequence of rewinds and undos", { timeout: Number(RUNS) * 2000 }, async () => {
  const property = fc.asyncProperty(
    treeArbitrary,
    fc.array(fc.oneof(treeArbitrary, fc.nat()), { minLength: 3, maxLength: 8 }),
    async (initialTree, actions) => {
      using project = createProject();
      const { store, location, journal, sessionId } = project;
      const statesBefore: [id: number, tree: Record<string, Node>][] = [];
      writeTree(location.cwd, initialTree);
      for (const action of actions) {
        const treeBefore = readTree(location.cwd);
        if (typeof action === "object") {
          const id = journal.append({ type: "user", text: "Change it." })[0]!.id;
          const start = await takeCheckpoint(store, location);
          writeTree(location.cwd, action);
          const end = await takeCheckpoint(store, location);
          store.addDelta({
            session: sessionId,
            id,
            through: id,
            at: 0,
            changes: [...diffTrees(store, start.tree, end.tree)],
          });
          statesBefore.push([id, treeBefore]);
        } else if (statesBefore.length) {
          const [targetId, expectedTree] = statesBefore[action % statesBefore.length]!;
          const undoId = performRewind(project, await planRewind(project, { targetId, scope: "both" }));
          expect(readTree(location.cwd)).toEqual(expectedTree);
          statesBefore.push([undoId, treeBefore]);
        }
      }
    },
  );
  await fc.assert(property, { seed: Number(SEED), numRuns: Number(RUNS) });
});

it("covers nested repositories and small ignored files, but not .git, large ignored ones or PILCROW_HOME", async () => {
  using project = createProject("work/state");
  const { store, location } = project;
  const manyFiles = Array.from({ length: 201 }, (_, index) => `build/${index}`);
  const files = {
    ...Object.fromEntries(["nested/.git/HEAD", "nested/a", "secrets/key", ...manyFiles].map((name) => [name, ""])),
    ".gitignore": "build/\nsecrets/\n*.log\n",
    "large.log": "x".repeat(2 ** 21),
    "large.txt": "x".repeat(2 ** 21),
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(join(location.cwd, name, ".."), { recursive: true });
    writeFileSync(join(location.cwd, name), content);
  }
  const { tree, oversizedPaths } = await takeCheckpoint(store, location);
  const coveredPaths = [...diffTrees(store, undefined, tree)].flatMap(({ path, after }) => (after?.hash ? [path] : []));
  expect(coveredPaths).toEqual([".gitignore", "large.txt", "nested", "nested/a", "secrets", "secrets/key"]);
  expect(oversizedPaths).toEqual(["large.log"]);
});

it("does not write through a symbolic link that has replaced a directory", async () => {
  using project = createProject();
  const { store, location, journal, sessionId } = project;
  const id = journal.append({ type: "user", text: "Delete it." })[0]!.id;
  writeTree(location.cwd, { a: { children: { file: { content: "x", mode: 0o644 } }, mode: 0o755 } });
  const start = await takeCheckpoint(store, location);
  rmSync(join(location.cwd, "a/file"));
  const changes = [...diffTrees(store, start.tree, (await takeCheckpoint(store, location)).tree)];
  store.addDelta({ session: sessionId, id, through: id, at: 0, changes });
  writeTree(location.cwd, { a: { target: ".." } });
  const { files } = await planRewind(project, { targetId: id, scope: "files" }, "overwrite");
  expect(files).toMatchObject({ changes: [], conflicts: ["a/file"] });
});

it("saves only includedPaths in a partial checkpoint, and the next full one has every change", async () => {
  using project = createProject();
  const { store, location } = project;
  const writeFiles = (content: string): void => {
    const file = { content, mode: 0o644 };
    writeTree(location.cwd, { a: { children: { own: file, other: file }, mode: 0o755 }, b: file });
  };
  const listChangedPaths = (...args: [string | undefined, string, Set<string>?]): string[] =>
    Array.from(diffTrees(store, ...args), ({ path }) => path);
  writeFiles("old");
  const start = await takeCheckpoint(store, location);
  writeFiles("changed");
  const includedPaths = new Set(["a", "a/own"]);
  const partial = await takeCheckpoint(store, location, { includedPaths });
  expect(listChangedPaths(undefined, partial.tree)).toEqual(["a", "a/own"]);
  expect(listChangedPaths(start.tree, partial.tree, includedPaths)).toEqual(["a/own"]);
  const full = await takeCheckpoint(store, location);
  expect(listChangedPaths(start.tree, full.tree)).toEqual(["a/other", "a/own", "b"]);
});
