import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { IS_CI } from "./programs.ts";

const BROWSER_PATH = [process.env.CHROMIUM, "/usr/bin/chromium", "/usr/bin/google-chrome"].find(
  (path) => path && existsSync(path),
);

/** Always true with CI=true, so that a missing browser fails the test there. */
export const SHOULD_RUN_BROWSER = IS_CI || BROWSER_PATH !== undefined;

/** Opens `file`, and asserts that it makes no other request and logs no error. */
export async function openOfflinePage(file: string) {
  if (!BROWSER_PATH) throw new Error("Chromium is not installed. Install it, or set CHROMIUM to its path.");
  const browser = await chromium.launch({ executablePath: BROWSER_PATH });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const events: string[] = [];
  page.on("request", (request) => events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  const url = pathToFileURL(file).href;
  await page.goto(url);
  expect(events).toEqual([url]);
  return page;
}
