import type { Session } from "@pilcrow/session";
import { abbreviateHome } from "@pilcrow/tools";
import manifest from "../../../../package.json" with { type: "json" };
import { type Block, packIntoRows, prefixWithLogo, toSanitizedLine } from "./lines.ts";
import { SEPARATOR, style } from "./style.ts";

export function createBannerBlock({ log, runtime }: Session): Block {
  const { id, name, title, parent } = log.info;
  const parts = [
    `${style.bold("Pilcrow")} ${style.dim(manifest.version)}`,
    style.dim(toSanitizedLine(abbreviateHome(runtime.workspace.cwd))),
    ...(title ? [style.dim(`session ${toSanitizedLine(name ?? id)}${parent ? `, forked from ${parent}` : ""}`)] : []),
  ];
  return (width) => prefixWithLogo(packIntoRows(parts, SEPARATOR, width - 2));
}
