import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { getGitStatus } from "../src/git-status.ts";
import { createTempDirectory } from "./workspace.ts";

const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };

function createRepository(files: Record<string, string>) {
  const fixture = createTempDirectory(files);
  const git = (...args: string[]) => execFileSync("git", args, { cwd: fixture.cwd, env, stdio: "ignore" });
  git("init", "-b", "trunk");
  git("add", ".");
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Start");
  return { ...fixture, git };
}

test("there is no status outside a repository", async () => {
  expect(await getGitStatus(createTempDirectory().cwd, env)).toBeUndefined();
});

test("the status names the branch and a bounded list of changes", async () => {
  const { cwd, put } = createRepository({ "a.txt": "a" });
  expect(await getGitStatus(cwd, env)).toBe("## trunk\n(clean)");
  put("a.txt", "changed");
  for (let i = 0; i < 40; i++) put(`new${i}`, "");
  expect(await getGitStatus(cwd, env)).toMatch(/^## trunk\n M a.txt\n(\?\? new\d+\n){29}… and 11 more$/);
});

test.each(["core.fsmonitor", "filter.Own.clean", "filter.Own.process", "hook"])("%s is not run", async (key) => {
  const { cwd, git, path, put } = createRepository({ "a.txt": "a", ".gitattributes": "*.txt filter=Own\n" });
  const script = key === "hook" ? ".git/hooks/post-index-change" : ".git/script";
  put(script, `#!/bin/sh\ntouch '${path(".git/ran")}'\n`);
  chmodSync(path(script), 0o755);
  if (key !== "hook") git("config", key, path(script));
  if (key === "filter.Own.clean") git("config", "filter.Own.required", "true");
  utimesSync(path("a.txt"), 1, 1);

  expect(await getGitStatus(cwd, env)).toBe("## trunk\n(clean)");
  expect(existsSync(path(".git/ran"))).toBe(false);
  try {
    git("status");
  } catch {
    // The script is no real filter.
  }
  expect(existsSync(path(".git/ran"))).toBe(true);
});
