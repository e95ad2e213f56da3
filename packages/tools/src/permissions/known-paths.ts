// The conventional locations of credentials, caches and start-up files.
import { tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { isWithin, resolveRealPath } from "../paths.ts";

const splitNames = (names: string): string[] => names.trim().split(/\s+/);

/** Relative to the user's home directory. */
const CREDENTIAL_PATHS = splitNames(`
  .ssh .gnupg .netrc .git-credentials .config/git/credentials .config/gh .config/glab-cli .docker/config.json .pypirc
  .aws .azure .config/gcloud .kube .oci .config/doctl .terraform.d/credentials.tfrc.json .vault-token
  .cargo/credentials .cargo/credentials.toml .cache/huggingface/token .cache/huggingface/stored_tokens
  .pi/agent/auth.json .codex/auth.json .claude/.credentials.json .claude.json
  .gemini/oauth_creds.json .config/github-copilot
  .local/share/keyrings Library/Keychains`);
const CREDENTIAL_VARIABLES = splitNames("GOOGLE_APPLICATION_CREDENTIALS AWS_SHARED_CREDENTIALS_FILE KUBECONFIG");

/** Relative to Pilcrow's home directory. `models.json` and `mcp.json` can contain keys. */
const PRIVATE_PILCROW_PATHS = splitNames(`
  auth.json models.json mcp.json sessions.db sessions.db-wal sessions.db-shm sessions.db-journal checkpoints
  prompt-history.jsonl`);

const STARTUP_PATHS = splitNames(".gitconfig .config/git .profile .bash_profile .bashrc .zprofile .zshenv .zshrc");

const CACHE_PATHS = splitNames(`
  .cache Library/Caches .npm .local/share/pnpm/store .local/state/pnpm Library/pnpm/store .yarn/berry .bun/install/cache
  go/pkg .config/go/telemetry .m2/repository .m2/wrapper .nuget/packages`);
const CACHE_VARIABLES = splitNames(`
  XDG_CACHE_HOME npm_config_cache NPM_CONFIG_CACHE YARN_CACHE_FOLDER PIP_CACHE_DIR UV_CACHE_DIR GOCACHE GOMODCACHE`);
/** The other entries of these two directories include programs and configuration that run outside the sandbox. */
const CARGO_CACHE_PATHS = splitNames(
  "registry git .package-cache .package-cache-mutate .global-cache .global-cache-journal",
);
const GRADLE_CACHE_PATHS = splitNames("caches daemon native notifications wrapper .tmp");

/** The locations of the libraries, locales and configuration that programs read as they start. */
export const SYSTEM_DIRECTORIES = splitNames("/usr /lib /lib64 /etc /opt");

const joinEach = (directory: string, names: string[]): string[] => names.map((name) => join(directory, name));
const readPathVariables = (env: NodeJS.ProcessEnv, names: string[]): string[] =>
  names.flatMap((name) => env[name]?.split(":") ?? []).filter(isAbsolute);

export function listSecretPaths(userHome: string, pilcrowHome: string, env: NodeJS.ProcessEnv): string[] {
  return [
    ...joinEach(pilcrowHome, PRIVATE_PILCROW_PATHS),
    ...joinEach(userHome, CREDENTIAL_PATHS),
    ...readPathVariables(env, CREDENTIAL_VARIABLES).filter((path) => path !== "/dev/null"),
  ];
}

export const listStartupPaths = (userHome: string): string[] => joinEach(userHome, STARTUP_PATHS);

export function listCachePaths(userHome: string, env: NodeJS.ProcessEnv): string[] {
  return [
    ...joinEach(userHome, CACHE_PATHS),
    ...readPathVariables(env, CACHE_VARIABLES),
    ...readPathVariables(env, ["GOPATH"]).map((path) => join(path, "pkg")),
    ...joinEach(env.CARGO_HOME || join(userHome, ".cargo"), CARGO_CACHE_PATHS),
    ...joinEach(env.GRADLE_USER_HOME || join(userHome, ".gradle"), GRADLE_CACHE_PATHS),
  ];
}

/** Returns the real path of `TMPDIR`, followed by that of `/tmp` unless `TMPDIR` is a private directory within it. */
export function listTempDirectories(env: NodeJS.ProcessEnv): [string, ...string[]] {
  const directory = resolveRealPath(readPathVariables(env, ["TMPDIR"])[0] ?? tmpdir());
  const sharedDirectory = resolveRealPath("/tmp");
  return isWithin(sharedDirectory, directory) ? [directory] : [directory, sharedDirectory];
}
