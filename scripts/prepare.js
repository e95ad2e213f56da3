// npm runs this before it packs Pilcrow or installs it from git. It cannot link the workspace, so pnpm builds.
//
// To prepare a global install from git, npm runs a second install into the same directory, which breaks the first if that
// is still unpacking dependencies. npm unpacks a package with `bundleDependencies` before its dependencies, and so
// package.json has such a list, with a name that matches nothing.
import { execFileSync } from "node:child_process";

if (!process.env.npm_config_user_agent?.startsWith("pnpm")) {
  // A global install passes its flags down, and they would make the nested install global too.
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix|location)/i.test(name));
  const env = { ...Object.fromEntries(inherited), CI: "true" };
  execFileSync("npx", ["-y", "pnpm@12.31.0", "build"], { env, stdio: ["ignore", 2, 2] });
}
