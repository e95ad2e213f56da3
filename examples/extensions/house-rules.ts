// A tool, a slash command and a check before calls.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { defineExtension, defineTool, tokensOf } from "pilcrow/extension";
import * as z from "zod";

export default defineExtension(({ cwd }) => ({
  tools: [
    defineTool({
      name: "dependency_version",
      description: "The installed version of an npm package.",
      parameters: z.object({ name: z.string().regex(/^(@\w[\w.-]*\/)?\w[\w.-]*$/) }),
      effect: "read",
      async run({ name }) {
        const manifest = await readFile(join(cwd, "node_modules", name, "package.json"), "utf8");
        return { text: JSON.parse(manifest).version };
      },
    }),
  ],
  commands: [
    {
      name: "room",
      description: "how much of the context is free",
      run: (_args, { view, budget }) => ({ message: `${budget.limit - tokensOf(view)} tokens are free.` }),
    },
  ],
  checkCall({ effect, args }) {
    const isLockfile = /(^|\/)(package-lock\.json|pnpm-lock\.yaml)$/.test(String(args.path));
    return effect === "write" && isLockfile ? "lockfiles are written by the package manager." : undefined;
  },
}));
