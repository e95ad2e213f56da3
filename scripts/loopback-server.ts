// Runs another program's HTTP server on loopback, for the tests against real servers.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer, type Server } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export const HOST = "127.0.0.1";
const TIMEOUT_MS = 300_000;

export async function listenOnFreePort(server: Server): Promise<number> {
  await once(server.listen(0, HOST), "listening");
  return (server.address() as AddressInfo).port;
}

export async function findFreePort(): Promise<number> {
  const probe = createServer();
  const port = await listenOnFreePort(probe);
  await once(probe.close(), "close");
  return port;
}

export async function waitUntil(description: string, checkCondition: () => Promise<unknown>): Promise<void> {
  for (const deadline = Date.now() + TIMEOUT_MS; !(await checkCondition()); await sleep(100)) {
    if (Date.now() > deadline) throw new Error(`Timed out after ${TIMEOUT_MS} ms waiting until ${description}.`);
  }
}

/** Starts a server and resolves once `/health` on `port` responds. It is killed on disposal or when this process exits. */
export async function startServer(
  command: string,
  args: readonly string[],
  { port, env }: { port: number; env?: NodeJS.ProcessEnv },
): Promise<AsyncDisposable> {
  const child = spawn(command, args, { env, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.on("data", (text) => {
    log = (log + text).slice(-2000);
  });
  const exited = once(child, "exit");
  process.once("exit", () => child.kill("SIGKILL"));
  await waitUntil(`${command} is up`, async () => {
    if (child.exitCode !== null || child.signalCode) throw new Error(`${command} did not start:\n${log}`);
    return (await fetch(`http://${HOST}:${port}/health`).catch(() => undefined))?.ok;
  });
  return {
    async [Symbol.asyncDispose]() {
      child.kill("SIGTERM");
      await exited;
    },
  };
}
