/** These override git's configuration files. A command's own `git -c` or `GIT_EDITOR=…` overrides them in turn. */
const GIT_CONFIG_OVERRIDES = { "core.editor": "true", "sequence.editor": "true" };

function addGitConfig(env: NodeJS.ProcessEnv, config: Record<string, string>): NodeJS.ProcessEnv {
  const result = { ...env };
  let configCount = Number(env.GIT_CONFIG_COUNT) || 0;
  for (const [key, value] of Object.entries(config)) {
    result[`GIT_CONFIG_KEY_${configCount}`] = key;
    result[`GIT_CONFIG_VALUE_${configCount++}`] = value;
  }
  return { ...result, GIT_CONFIG_COUNT: String(configCount) };
}

/** Returns `env` changed so that common commands do not attempt what the sandbox denies. */
export function buildConfinedEnv(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  // If git cannot record a new branch's upstream, `git checkout` fails after it has replaced the files.
  return { NPM_CONFIG_UPDATE_NOTIFIER: "false", ...addGitConfig(env, { "branch.autoSetupMerge": "false" }) };
}

/** Returns `env` changed so that no command waits for an editor, a pager or a terminal prompt. */
export function buildNonInteractiveEnv(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const { GIT_EDITOR: _editor, GIT_SEQUENCE_EDITOR: _sequenceEditor, ...result } = env;
  return {
    ...addGitConfig(result, GIT_CONFIG_OVERRIDES),
    EDITOR: "true",
    VISUAL: "true",
    PAGER: "cat",
    GIT_PAGER: "cat",
    GIT_TERMINAL_PROMPT: "0",
    GCM_INTERACTIVE: "never",
  };
}
