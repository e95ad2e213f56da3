import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { createCliFixture, type FakeRequest, scriptReplies } from "@pilcrow/testkit";
import { expect, onTestFinished, test } from "vitest";

const PARAGRAPH = `<p>${"The parser reads one token at a time, and never backtracks. ".repeat(12)}</p>`;
const ARTICLE = `<html><head><title>Parsing</title><script>track()</script></head><body><nav><a href="/">Home</a></nav>
<article><h2>Tokens</h2>${PARAGRAPH}<p>See <a href="../api">the API</a>, caf\xe9.</p><pre><code>parse(text)</code></pre></article></body></html>`;

async function startServer(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const startSite = () =>
  startServer(({ url = "" }, response) => {
    const [, route, value = ""] = url.split("/");
    if (route === "redirect") response.writeHead(302, { location: decodeURIComponent(value) || url }).end();
    else if (route === "docs")
      response.setHeader("content-type", "text/html; charset=iso-8859-1").end(Buffer.from(ARTICLE, "latin1"));
    else if (route === "text") response.end(`${"é".repeat(Number(value))}END`);
    else if (route === "image") response.setHeader("content-type", "image/png").end("png");
    else response.writeHead(404).end("No such page.");
  });

async function fetchUrls(urls: string[], args: string[] = [], env = {}) {
  await using fixture = await createCliFixture({
    turn: scriptReplies(urls.map((url) => ({ calls: [["fetch", { url }]] }))),
  });
  await fixture.run(["-p", ...args, "go"], { env });
  return fixture.requests.slice(1).map(({ fresh }) => fresh);
}

test("returns the main content as Markdown, with absolute links, after a redirect", async () => {
  const site = await startSite();
  const [page] = await fetchUrls([`${site}/redirect/${encodeURIComponent("/docs/v1/parsing")}`]);
  expect(page).toContain(`[Redirected to ${site}/docs/v1/parsing]\n# Parsing\n\n## Tokens`);
  expect(page).toContain(`See [the API](${site}/docs/api), café.\n\n\`\`\`\nparse(text)\n\`\`\``);
  expect(page).not.toMatch(/Home|track\(/);
});

test("pages a long text without losing a character", async () => {
  const url = `${await startSite()}/text/60000`;
  const readNextPage = ({ fresh }: FakeRequest) => {
    const offset = Number(/Use offset=(\d+)/.exec(fresh)?.[1] ?? 0);
    return fresh.includes("END") ? { text: "Read." } : { calls: [["fetch", { url, offset }] as [string, object]] };
  };
  await using fixture = await createCliFixture({ turn: readNextPage });
  await fixture.run(["-p", "go"]);
  expect(fixture.requests).toHaveLength(4);
  expect(fixture.requests.flatMap(({ fresh }) => fresh.match(/é+/) ?? []).join("")).toHaveLength(60_000);
});

test("SIGINT interrupts the conversion of a deeply nested page", async () => {
  const page = `${"<div><p>Nested text, which is slow to score.</p>".repeat(500)}${"</div>".repeat(500)}`.repeat(100);
  const { promise: isSent, resolve } = Promise.withResolvers<void>();
  const url = await startServer((_, response) => response.setHeader("content-type", "text/html").end(page, resolve));
  await using fixture = await createCliFixture({ turn: scriptReplies([{ calls: [["fetch", { url }]] }]) });
  const { child, done } = fixture.start(["--mode", "json", "go"], { stdin: "" });
  await isSent;
  // The download ends within this delay, and the conversion does not.
  await sleep(1000);
  child.kill("SIGINT");
  const { code, stdout } = await done;
  expect(code).toBe(130);
  expect(stdout).not.toContain("Nested text");
});

test("names the cause of each failure", async () => {
  const site = await startSite();
  const urls = ["missing", "image", "text/3000000", "redirect"].map((path) => `${site}/${path}`);
  expect(await fetchUrls([...urls, "file:///notes.txt"])).toEqual(
    ["HTTP 404: No such page.", "is image/png", "limit of 5 MB", "more than 10 times", "not an http or https URL"].map(
      (message) => expect.stringContaining(message),
    ),
  );
});

test("applies the net: rules to the URL and to every redirect", async () => {
  // The proxy on loopback stands in for every other host, so no request leaves the machine.
  const proxiedUrls: string[] = [];
  const proxy = await startServer(({ url = "" }, response) => {
    proxiedUrls.push(url);
    if (url.endsWith("/away")) response.writeHead(302, { location: "http://other.test/" });
    response.end("Allowed page.");
  });
  const urls = ["http://docs.test/", "http://docs.test/away", "http://other.test/"];
  const denial = expect.stringContaining("No rule allows connecting to other.test");
  expect(await fetchUrls(urls, ["--allow", "net:docs.test"], { HTTP_PROXY: proxy })).toEqual([
    "Allowed page.",
    denial,
    denial,
  ]);
  expect(proxiedUrls).toEqual(urls.slice(0, 2));
});

test("decodes a page by its <meta> charset, and as UTF-8 if the header names an unknown one", async () => {
  const site = await startServer(({ url }, response) => {
    if (url === "/unknown") return response.setHeader("content-type", "text/plain; charset=none").end("café");
    const html = ARTICLE.replace("<head>", '<head><meta charset="iso-8859-1">');
    return response.setHeader("content-type", "text/html").end(Buffer.from(html, "latin1"));
  });
  expect(await fetchUrls([`${site}/meta`, `${site}/unknown`])).toEqual(Array(2).fill(expect.stringContaining("café")));
});
