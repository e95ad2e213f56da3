import { expect, test } from "vitest";
import { createWorkspace } from "./workspace.ts";

test.each([
  [String.raw`1%%\r50%%\r100%%\r\ndone\r\n`, "100%\ndone\n"],
  [String.raw`\033[1;31merror\033(B\033[0m\a\n`, "error\n"],
  [String.raw`\033]8;;file:///a\033\\link\033]8;;\033\\\n`, "link\n"],
  [String.raw`one\033[2K\033[1Gtwo\n`, "two\n"],
  [String.raw`a 1\nb 1\n\033[2Aa 2\nb 2\n`, "a 2\nb 2\n"],
  [String.raw`wait |\b/\b-\bok\n`, "wait ok\n"],
])("bash returns the visible text of %s", async (format, expected) => {
  expect((await createWorkspace().call("bash", { command: `printf '${format}'` })).text).toBe(expected);
});

const BLOCKING_EDITOR = "sleep 600 #";
const CREATE_REPOSITORY = "git init -q && git config user.name t && git config user.email t@example.invalid";
const COMMIT = "touch a && git add a && git commit -qm first";

test.each(["EDITOR", "VISUAL", "GIT_EDITOR", "GIT_SEQUENCE_EDITOR", "core.editor", "sequence.editor"])(
  "git does not wait for the editor in %s",
  async (name) => {
    const isConfigKey = name.includes(".");
    const env = { PATH: process.env.PATH, TERM: "xterm", ...(!isConfigKey && { [name]: BLOCKING_EDITOR }) };
    const configure = isConfigKey ? `git config ${name} '${BLOCKING_EDITOR}'` : "true";
    const command = [CREATE_REPOSITORY, configure, COMMIT, "git commit --amend", "git rebase -i --root"].join(" && ");
    expect((await createWorkspace({}, { env }).call("bash", { command, timeout: 15 })).details).toEqual({
      exitCode: 0,
    });
  },
);

test("a command's own editor and the user's GIT_CONFIG_COUNT entries still apply", async () => {
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "format.pretty",
    GIT_CONFIG_VALUE_0: "%s",
  };
  const command = [CREATE_REPOSITORY, COMMIT, "git -c core.editor='echo second >' commit -q --amend", "git log"].join(
    " && ",
  );
  expect((await createWorkspace({}, { env }).call("bash", { command })).text).toBe("second\n");
});
