// Runs a llama.cpp server on loopback with a small instruction model. Downloads are cached in .cache/.
// usage: node scripts/local-model.ts [WINDOW]
import { execFileSync, spawnSync } from "node:child_process";
import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { convertToGguf, SOURCE_FILES } from "./gguf.ts";
import { findFreePort, HOST, startServer } from "./loopback-server.ts";

export interface LocalModel extends AsyncDisposable {
  /** For `--base-url`. */
  url: string;
  name: string;
}

const CACHE = join(import.meta.dirname, "../.cache/local-model");
const CHAT_TEMPLATE = join(import.meta.dirname, "tool-chat-template.jinja");
const HUB = process.env.HF_ENDPOINT ?? "https://huggingface.co";

export async function startLocalModel({ window = 8192 }: { window?: number } = {}): Promise<LocalModel> {
  const { name, file } = await prepareSmolLm();
  const port = await findFreePort();
  const flags = {
    model: file,
    alias: name,
    host: HOST,
    port,
    "ctx-size": window,
    parallel: 1,
    // On a CPU, flash attention is slower.
    "flash-attn": "off",
    "chat-template-file": CHAT_TEMPLATE,
  };
  const args = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
  const server = await startServer(resolveProgram("llama-server"), [...args, "--jinja"], { port });
  return { ...server, url: `http://${HOST}:${port}/v1`, name };
}

/** Downloads SmolLM2, 3.4 GB, and converts it to GGUF. */
async function prepareSmolLm(): Promise<{ name: string; file: string }> {
  const name = "SmolLM2-1.7B-Instruct";
  const file = join(CACHE, `${name}-Q4_K_M.gguf`);
  if (!existsSync(file)) {
    const directory = join(CACHE, name);
    for (const source of SOURCE_FILES) await downloadFile(`HuggingFaceTB/${name}`, source, join(directory, source));
    const [unquantized, quantized] = [join(directory, "bf16.gguf"), join(directory, "quantized.gguf")];
    convertToGguf(directory, "smollm", unquantized);
    execFileSync(resolveProgram("llama-quantize"), [unquantized, quantized, "Q4_K_M"], { stdio: "pipe" });
    renameSync(quantized, file);
    rmSync(directory, { recursive: true });
  }
  return { name, file };
}

async function downloadFile(repository: string, source: string, file: string): Promise<void> {
  if (existsSync(file)) return;
  const response = await fetch(`${HUB}/${repository}/resolve/main/${source}`);
  if (!response.ok || !response.body) throw new Error(`${repository}/${source}: HTTP ${response.status}`);
  console.error(`Downloading ${repository}/${source}`);
  mkdirSync(dirname(file), { recursive: true });
  await pipeline(response.body, createWriteStream(`${file}.part`));
  renameSync(`${file}.part`, file);
}

/** Returns the command for llama.cpp's program `name`: from PATH, or else installed from conda-forge. */
function resolveProgram(name: string): string {
  const isOnPath = (command: string): boolean => !spawnSync(command, ["--help"], { stdio: "ignore" }).error;
  if (isOnPath(name)) return name;
  const prefix = join(CACHE, "llama.cpp");
  const installed = join(prefix, "bin", name);
  if (existsSync(installed)) return installed;
  if (!isOnPath("micromamba")) throw new Error(`Put llama.cpp's ${name} on PATH, or micromamba, which can install it.`);
  console.error("Installing llama.cpp from conda-forge");
  execFileSync("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", "llama.cpp"], {
    stdio: ["ignore", 2, 2],
  });
  return installed;
}

if (import.meta.main) {
  const { name, url } = await startLocalModel({ window: Number(process.argv[2]) || undefined });
  console.log(`${name} is running. Ctrl-C stops it. Try: pilcrow --base-url ${url}`);
  process.on("SIGTERM", () => process.exit());
}
