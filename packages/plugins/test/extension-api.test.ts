import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import * as api from "../src/extensions/api.ts";

it("exports every helper that the documentation names", () => {
  const page = readFileSync(new URL("../../../docs/extensions.md", import.meta.url), "utf8");
  const [table] = page.slice(page.indexOf("| Helper |")).split("\n\n");
  const documentedNames = table!.match(/(?<=`)\w+(?=\()/g)!;
  expect(Object.keys(api).toSorted()).toEqual([...documentedNames, "defineExtension", "defineTool"].toSorted());
});
