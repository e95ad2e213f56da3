// The build runs this module and bundles what it exports, so the installed package needs none of these files.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const readAsset = (...path: string[]) => readFileSync(join(...path), "utf8").replaceAll("\r\n", "\n");
const chartJs = readAsset(createRequire(import.meta.url).resolve("chart.js"), "../chart.umd.min.js");

export const STYLE: string = readAsset(import.meta.dirname, "page.css");
export const SCRIPT: string =
  chartJs.replace(/^\/\/# sourceMappingURL=.*/m, "") +
  readAsset(import.meta.dirname, "draw.js") +
  readAsset(import.meta.dirname, "context-slider.js");
