// Records the versions of protected files that a confined git may check out without approval. Confined commands can create
// commits, so a repository's history is read only once: before the first command that can write to it.
import { execFile } from "node:child_process";
import { createHash, hash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { writeFileAtomically } from "../files/atomic-write.ts";
import { isWithin } from "../paths.ts";
import { PROJECT_CONFIG_NAMES, type Repository } from "../permissions/write-scope.ts";

/** `git log` lists the newest commits first, so a timeout omits only old versions, which then need approval. */
const LOG_TIMEOUT_MS = 2000;
const LOG_OPTIONS = `--all --reflog --root --full-history --diff-merges=first-parent --raw -z --no-abbrev --no-renames
  --no-show-signature --no-follow --format=`.split(/\s+/);
/** Captures the old and new modes, the old and new blob ids and the path in the output of `git log --raw -z`. */
const RAW_DIFF_PATTERN = /:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g;

export interface FileVersion {
  /** As in `Stats`. */
  mode: number;
  /** The content, or the target of a symbolic link. */
  bytes: Buffer;
  isLink: boolean;
}

export interface TrustedVersions {
  has(path: string, version: FileVersion): boolean;
  add(path: string, version: FileVersion): void;
}

function readHistoryKeys({ root }: Repository, protectedRoots: readonly string[]): Promise<string[]> {
  const pathspecs = [
    ...PROJECT_CONFIG_NAMES.flatMap((name) => [`:(glob)**/${name}`, `:(glob)**/${name}/**`]),
    ...protectedRoots.filter((path) => isWithin(root, path)).map((path) => `:(literal)${relative(root, path)}`),
  ];
  // Not run in the repository, where a relative entry of PATH could find another `git`.
  const env = { ...process.env, GIT_NO_LAZY_FETCH: "1" };
  const options = { cwd: "/", env, timeout: LOG_TIMEOUT_MS, maxBuffer: 64 * 1024 * 1024 };
  return new Promise((resolve) => {
    execFile("git", ["-C", root, "log", ...LOG_OPTIONS, "--", ...pathspecs], options, (_error, stdout) => {
      const keys = stdout
        .matchAll(RAW_DIFF_PATTERN)
        .flatMap(([, oldMode, newMode, oldId, newId, path]) => [
          `${oldMode} ${oldId} ${path}`,
          `${newMode} ${newId} ${path}`,
        ]);
      resolve([...new Set(keys)]);
    });
  });
}

/** Opens the record of `repository` in `pilcrowHome`, and creates it from the repository's history if there is none. */
export async function openTrustedVersions(
  pilcrowHome: string,
  repository: Repository | undefined,
  protectedRoots: readonly string[],
): Promise<TrustedVersions> {
  const { root = "/", gitDirectory } = repository ?? {};
  // A new clone at the same path gets a new record.
  const identity = gitDirectory ? `${gitDirectory} ${statSync(gitDirectory).birthtimeMs}` : "";
  const recordPath = join(pilcrowHome, "trusted-versions", hash("sha256", identity).slice(0, 32));
  if (!existsSync(recordPath)) {
    const keys = repository ? await readHistoryKeys(repository, protectedRoots) : [];
    mkdirSync(dirname(recordPath), { recursive: true, mode: 0o700 });
    if (!existsSync(recordPath)) writeFileAtomically(recordPath, keys.map((key) => `${key}\0`).join(""));
  }

  function formatKey(path: string, { mode, bytes, isLink }: FileVersion, algorithm: string): string {
    const gitMode = isLink ? "120000" : mode & 0o100 ? "100755" : "100644";
    const blobId = createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
    return `${gitMode} ${blobId} ${relative(root, path)}`;
  }

  function has(path: string, version: FileVersion): boolean {
    const keys = new Set(existsSync(recordPath) ? readFileSync(recordPath, "utf8").split("\0") : []);
    // Git may convert line ends on checkout.
    const normalizedBytes = Buffer.from(version.bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
    return [version.bytes, normalizedBytes].some((bytes) =>
      ["sha1", "sha256"].some((algorithm) => keys.has(formatKey(path, { ...version, bytes }, algorithm))),
    );
  }

  return {
    has,
    add(path, version) {
      if (!has(path, version)) appendFileSync(recordPath, `${formatKey(path, version, "sha256")}\0`);
    },
  };
}
