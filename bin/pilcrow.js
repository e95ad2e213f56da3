#!/usr/bin/env node
if (Number.parseInt(process.versions.node, 10) < 26) {
  console.error(`pilcrow: Node 26 or newer is needed, and this is ${process.versions.node}.`);
  process.exit(1);
}

require("../dist/loader.cjs");
