import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createCliFixture, startHttpServer } from "@pilcrow/testkit";
import { expect, it, onTestFinished } from "vitest";

/** Creates a fixture with a package in `source/package`, whose install scripts would create `script-ran`. */
async function createFixture(manifest: object = {}) {
  const fixture = await createCliFixture({ turn: () => ({ text: "Done." }) });
  onTestFinished(fixture.close);
  const directory = fixture.file("source/package");
  const script = `touch ${fixture.file("script-ran")}`;
  const scripts = { preinstall: script, postinstall: script, prepare: script, prepack: script };
  const files = {
    "package.json": `\uFEFF${JSON.stringify({ name: "kit", version: "1.0.0", scripts, ...manifest })}`,
    "skills/README.md": "Not a skill.",
    "skills/deploy/SKILL.md": "---\r\nname: deploy\r\ndescription: Deploys the kit.\r\n---\r\nSteps.",
    "prompts/greet.md": "Greet $1.",
    "prompts/draft.md": "Draft.",
    "extensions/status.ts": "throw new Error('was loaded');",
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return { fixture, directory };
}

it("installs from npm without running scripts, uses the skills and prompts, and removes the package", async () => {
  const { fixture } = await createFixture();
  const tarball = execFileSync("tar", ["-czf", "-", "-C", fixture.file("source"), "package"]);
  await using registry = await startHttpServer((request, response) => {
    const version = { name: "kit", version: "1.0.0", dist: { tarball: `http://${request.headers.host}/kit.tgz` } };
    const packument = { name: "kit", "dist-tags": { latest: "1.0.0" }, versions: { "1.0.0": version } };
    response.end(request.url === "/kit.tgz" ? tarball : JSON.stringify(packument));
  });
  const env = { npm_config_registry: registry.url, npm_config_update_notifier: "false" };
  expect(await fixture.run(["install", "npm:kit@1.0.0"], { env })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/1 skill, 2 prompts\n.*cannot load: extensions\/status.ts/),
  });
  expect(existsSync(fixture.file("script-ran"))).toBe(false);
  expect((await fixture.run(["-p", "-q", "/greet Ada"])).stderr).toBe("");
  expect(fixture.requests[0]?.text).toMatch(/Deploys the kit.*Greet Ada\./s);
  expect((await fixture.run(["list"])).stdout).toContain("npm:kit@1.0.0 (user): 1 skill");
  await fixture.run(["remove", "npm:kit"]);
  expect(readdirSync(join(fixture.home, "packages"))).toEqual([]);
  expect((await fixture.run(["list"])).stdout).toContain("No package");
});

it("installs a git ref, and only when asked to", async () => {
  const { fixture, directory } = await createFixture();
  const runGit = (command: string) =>
    execFileSync("git", `-c user.name=t -c user.email=t@t ${command}`.split(" "), { cwd: directory, stdio: "pipe" });
  for (const command of ["init", "add .", "commit -m 1", "tag v1", "rm -r prompts", "commit -m 2"]) runGit(command);
  const source = `git:file://${directory}`;
  const packages = [{ source: `${source}@v1`, prompts: ["!draft.md"] }];
  writeFileSync(join(fixture.home, "settings.json"), JSON.stringify({ packages }));
  expect((await fixture.run(["-p", "Hi."])).stderr).toContain("not installed");
  expect((await fixture.run(["install"])).stdout).toContain("1 skill, 1 prompt\n");
  expect((await fixture.run(["install", `${source}@missing`])).code).toBe(1);
  expect((await fixture.run(["install", source])).stdout).toContain("0 prompts");
  expect(readdirSync(join(fixture.home, "packages"))).toHaveLength(1);
});

it("a project's path package follows its manifest, stays inside its directory and needs trust", async () => {
  const { fixture, directory } = await createFixture({
    pi: { prompts: ["./prompts/*.md", "!prompts/draft.md", "../*.md"] },
  });
  writeFileSync(fixture.file("source/outside.md"), "Outside.");
  symlinkSync(fixture.file("source/outside.md"), join(directory, "prompts/link.md"));
  expect((await fixture.run(["install", "-l", "source/package"])).stdout).toContain("0 skills, 1 prompt\n");
  expect(readFileSync(fixture.file(".pilcrow/settings.json"), "utf8")).toContain('"../source/package"');
  expect((await fixture.run(["-p", "/greet Ada"])).code).toBe(2);
  expect((await fixture.run(["-p", "-a", "/greet Ada"])).code).toBe(0);
  expect((await fixture.run(["remove", "-l", "source/package"])).code).toBe(0);
  expect(existsSync(directory)).toBe(true);
});

it.each([
  ["install", "npm:kit@file:source", "expected npm:NAME"],
  ["install", "git:--help", "expected git:HOST"],
  ["install", "kit", "write npm:NAME"],
  ["remove", "npm:kit", "has no package"],
])("%s %s is a usage error", async (command, source, message) => {
  const { fixture } = await createFixture();
  expect(await fixture.run([command, source])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
