import { execFile, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { CLI_PATH, createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ROOT } from "./files.ts";
import { shouldRunWith } from "./programs.ts";

const WORKFLOW = join(ROOT, "examples/github-workflow.yml");
const TASK = `--write "$(touch injected)" into a.txt`;

test.runIf(shouldRunWith("actionlint"))("the workflow passes actionlint", () => {
  expect(spawnSync("actionlint", [WORKFLOW], { encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
});

test("its first job stops at a limit, and its second continues from the artifact on a fresh machine", async () => {
  const steps = Array.from({ length: 40 }, (_, n) => ({
    calls: [["write", { path: "a.txt", content: `step ${n + 1}` }]] as [string, object][],
  }));
  const turn = scriptReplies([...steps, { calls: [["bash", { command: "cp a.txt b.txt" }]] }, { text: "Finished." }]);
  await using fixture = await createCliFixture({ turn });
  const workflow = parse(readFileSync(WORKFLOW, "utf8"));
  const createBashReply = (code: string, cwd: string, env: object = {}) =>
    promisify(execFile)("bash", ["-eo", "pipefail", "-c", code], { cwd, env: { ...fixture.env, ...env } });
  const commit = "git -c user.name=t -c user.email=t@example.com commit -q --allow-empty -m start";
  const sha = (
    await createBashReply(`git init -q origin; cd origin; ${commit}; git rev-parse HEAD`, fixture.work)
  ).stdout.trim();
  mkdirSync(fixture.file("bin"));
  writeFileSync(fixture.file("bin/pilcrow"), `#!/bin/sh\nexec "${process.execPath}" "${CLI_PATH}" "$@"\n`, {
    mode: 0o755,
  });

  for (const [name, job] of Object.entries<any>(workflow.jobs)) {
    const [home, temp, checkout] = ["home", "temp", "checkout"].map((directory) =>
      fixture.file(`${name}/${directory}`),
    );
    cpSync(fixture.home, home!, { recursive: true });
    const values: Record<string, string> = {
      "inputs.task": TASK,
      "runner.temp": temp!,
      "vars.PILCROW_MODEL": "fake/m",
    };
    const expandExpressions = (table: object = {}) =>
      Object.fromEntries(
        Object.entries(table).map(([key, text]) => [
          key,
          `${text}`.replace(/\$\{\{ (\S+) }}/g, (_, is) => values[is] ?? ""),
        ]),
      );
    const runner = {
      PATH: `${fixture.file("bin")}:${fixture.env.PATH}`,
      PILCROW_HOME: home,
      RUNNER_TEMP: temp,
      GITHUB_SHA: sha,
      GITHUB_STEP_SUMMARY: fixture.file("summary"),
    };
    for (const { name: title, uses = "", run, env, with: inputs } of job.steps) {
      const { name: artifact, path } = expandExpressions(inputs);
      if (uses.includes("checkout")) await createBashReply(`git clone -q origin "${checkout}"`, fixture.work);
      if (uses.includes("upload")) cpSync(path!, fixture.file(`artifacts/${artifact}`), { recursive: true });
      if (uses.includes("download")) cpSync(fixture.file(`artifacts/${artifact}`), path!, { recursive: true });
      // Installation is covered by package.test.ts.
      if (run && title !== "Install Pilcrow")
        await createBashReply(run, checkout!, { ...expandExpressions({ ...workflow.env, ...env }), ...runner });
    }
  }

  expect(fixture.requests[39]!.text).not.toContain("Finish the task");
  expect(fixture.requests[40]!.fresh).toContain("Finish the task");
  expect(fixture.requests[40]!.text).toContain(TASK);
  expect(readFileSync(fixture.file("summary"), "utf8")).toBe("Finished.\n");
  const patch = readFileSync(fixture.file("artifacts/result/changes.patch"), "utf8");
  expect(patch).toMatch(/b\.txt[\s\S]*\+step 40/);
  expect(patch).not.toContain("injected");
  expect((await fixture.run(["--fork", "artifacts/result/session.jsonl.gz", "-p", "And?"])).code).toBe(0);
  expect(fixture.requests.at(-1)!.text).toContain("Finished.");
});
