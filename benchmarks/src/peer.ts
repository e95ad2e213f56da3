import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

const PACKAGE = "@earendil-works/pi-coding-agent";
const PI_VERSION = "1.12.0";

/** Returns the command that runs Pi on this Node: `$PEER`, or else a copy that is installed from npm on first use. */
export function getPeerCommand(): string[] {
  if (process.env.PEER) return process.env.PEER.split(" ");
  const prefix = join(import.meta.dirname, `../../.cache/pi-${PI_VERSION}`);
  const cli = join(prefix, "node_modules", PACKAGE, "dist/bundle/cli.js");
  if (!existsSync(cli)) {
    const install = ["install", "--prefix", prefix, "--ignore-scripts", `${PACKAGE}@${PI_VERSION}`];
    execFileSync("npm", install, { stdio: ["ignore", 2, 2] });
  }
  return [process.execPath, cli];
}

/** Returns the environment variables that make Pi run offline with `home` as its directory. */
export const getPeerEnv = (home: string): Record<string, string> => ({ PI_CODING_AGENT_DIR: home, PI_OFFLINE: "1" });
