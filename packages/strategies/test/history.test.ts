import { expect, it } from "vitest";
import { compactStrategy } from "../src/compact/strategy.ts";
import {
  createBashCall,
  createOutput,
  createReadCall,
  createStrategyDriver,
  repeatReplies,
} from "./strategy-driver.ts";

async function createLongSession() {
  const driver = createStrategyDriver(compactStrategy);
  await driver.prompt("The task.", [
    [createBashCall("build", 100_000)],
    ...repeatReplies(200, (index) => [[createReadCall(`f${index}`, 1000)]]),
  ]);
  async function history(args: Record<string, unknown>) {
    await driver.prompt("Look.", [[["history", args]]]);
    return driver.results("history").at(-1)!.text;
  }
  /** All pages of an answer. */
  async function pages(args: Record<string, unknown>): Promise<string[]> {
    const [text, offset] = (await history(args)).split(/\n\[More: .* (\d+)\]$/);
    return [text!, ...(offset ? await pages({ ...args, offset: Number(offset) }) : [])];
  }
  return { run: driver, history, pages };
}

it("finds a line that was never shown, whatever its case, and reads from there", async () => {
  const { run: driver, history } = await createLongSession();
  expect(driver.requests.some(({ text }) => text.includes("<build> line 5000 "))).toBe(false);
  const found = await history({ action: "search_contents", query: "<BUILD> LINE 5000 " });
  const [, item, offset] = /^item (\d+) \(bash result, window 1\)\n {2}offset (\d+): <build> line 5000 \.+$/.exec(
    found,
  )!;
  expect(await history({ action: "read_item", item: Number(item), offset: Number(offset), limit: 17 })).toMatch(
    /\]\n<build> line 5000\n\[More/,
  );
  expect(await history({ action: "search_contents", query: "line 5000 " })).toBe(found);
  expect(await history({ action: "search_contents", query: "line 5000 ", window: 2 })).toBe("No line matches.");
});

it("returns an item in full, page by page", async () => {
  const { pages } = await createLongSession();
  const all = await pages({ action: "read_item", item: 4 });
  expect(all.map((text) => text.slice(text.indexOf("\n") + 1)).join("") === createOutput("build", 100_000)).toBe(true);
});

it("pages matches newest first, with none twice and none left out", async () => {
  const { pages } = await createLongSession();
  const all = await pages({ action: "search_contents", query: "^<f\\d+> line 7 ", regex: true });
  expect(all.length).toBeGreaterThan(1);
  expect(
    all
      .join()
      .match(/(?<=<f)\d+/g)!
      .map(Number),
  ).toEqual(Array.from({ length: 200 }, (_, index) => 199 - index));
});

it("lists the windows with an abstract, and a window's overview with its items", async () => {
  const { pages } = await createLongSession();
  expect((await pages({ action: "list_windows", limit: 2 })).join("\n")).toMatch(
    /^window \d \(current\).*\nwindow 1, up to item \d+: "The task\."$/s,
  );
  expect((await pages({ action: "list_items", window: 1 })).join("\n")).toMatch(
    /^Overview.*<summary 1>.*item 3 assistant: <bash build>/s,
  );
});

it("rejects an invalid call with the reason", async () => {
  const { history } = await createLongSession();
  expect(await history({ action: "read_item", item: 99_999 })).toContain("no item 99999");
  expect(await history({ action: "list_items", window: 99 })).toContain("no window 99");
  expect(await history({ action: "search_contents", query: "(", regex: true })).toMatch(/regular expression/i);
});
