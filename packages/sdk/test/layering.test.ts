// The linter rejects imports that a package.json does not list, so these lists define the layers.
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";

const LAYERS = ["core", "tools", "providers", "store", "strategies", "session", "plugins", "analysis", "sdk"];

const readManifest = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../${name}/package.json`, import.meta.url), "utf8"));

it.each(LAYERS)("%s depends only on lower layers, and lists its entry points", (name) => {
  const { dependencies = {}, exports } = readManifest(name);
  const lowerLayers = LAYERS.slice(0, LAYERS.indexOf(name)).map((layer) => `@pilcrow/${layer}`);
  const workspaceDependencies = Object.keys(dependencies).filter((dependency) => dependency.startsWith("@pilcrow/"));
  expect(lowerLayers).toEqual(expect.arrayContaining(workspaceDependencies));
  expect("@earendil-works/pi-ai" in dependencies).toBe(name === "providers");
  expect(Object.keys(exports).filter((entryPoint) => entryPoint.includes("*"))).toEqual([]);
});
