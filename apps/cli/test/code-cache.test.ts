import { existsSync, readdirSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createCliFixture, scriptReplies, startHttpServer } from "@pilcrow/testkit";
import { expect, test } from "vitest";

test("compiled code is cached once, and a damaged or old file is replaced", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  const directory = join(fixture.home, "cache", "code");
  const runVersion = async () => expect(await fixture.run(["--version"])).toMatchObject({ code: 0, stderr: "" });
  await runVersion();
  const file = join(directory, readdirSync(directory).find((name) => name.startsWith("start"))!);
  const { ino, size } = statSync(file);
  await runVersion();
  expect(statSync(file).ino).toBe(ino);

  truncateSync(file, size >> 1);
  writeFileSync(join(directory, "old"), "");
  utimesSync(join(directory, "old"), 0, 0);
  await runVersion();
  expect([statSync(file).size > size >> 1, existsSync(join(directory, "old"))]).toEqual([true, false]);
});

test("the cache creates no home directory, and is never in a relative one", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  for (const home of [fixture.file("absent"), "."]) await fixture.run(["--version"], { env: { PILCROW_HOME: home } });
  expect(readdirSync(fixture.work)).toEqual([]);
});

test("a run does not load Node's copy of undici, and an extension has a whole Fetch API", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([{ text: "Done." }]) });
  const source = `export default async () => {
    const response = await fetch(new Request("${fixture.provider.url}/models", { headers: new Headers() }));
    const copyCount = () => process.moduleLoadList.filter((name) => name.includes("deps/undici")).length;
    const models = await response.json();
    process.on("exit", () => console.error(response instanceof Response, models.data[0].id, copyCount()));
    return {};
  };`;
  writeFileSync(fixture.file("probe.js"), source);
  const { stdout, stderr } = await fixture.run(["-e", "probe.js", "-p", "Work."]);
  expect([stdout, stderr.trim().split("\n").at(-1)]).toEqual(["Done.\n", "true m 0"]);
});

test("the global fetch uses Node's global proxy, as sign-in requires, and a preloaded wrapper", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  await using proxy = await startHttpServer((request, response) => response.end(`proxied ${request.url}`));
  const source = `import { setGlobalProxyFromEnv } from "node:http";
  export default async () => {
    await fetch("data:,loaded");
    setGlobalProxyFromEnv({ http_proxy: "${proxy.url}" });
    console.error(await (await fetch("http://vendor.invalid/")).text());
    return {};
  };`;
  writeFileSync(fixture.file("probe.js"), source);
  writeFileSync(fixture.file("wrapper.cjs"), 'globalThis.fetch = async () => new Response("wrapped");');
  const args = ["-e", "probe.js", "-p", "/session"];
  expect((await fixture.run(args)).stderr).toContain("proxied http://vendor.invalid/");
  expect((await fixture.run(args, { env: { NODE_OPTIONS: "-r ./wrapper.cjs" } })).stderr).toContain("wrapped");
});
