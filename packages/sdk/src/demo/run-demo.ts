import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createSimulatedModel } from "@pilcrow/analysis/replay";
import type { ModelInfo } from "@pilcrow/core";
import type { RunUsage, Session, TurnOutcome } from "@pilcrow/session";
import { createSession } from "../create-session.ts";
import { TASK, writeProject } from "./project.ts";
import { generateDemoReplies } from "./script.ts";

export const DEMO_MODEL: ModelInfo = {
  ref: "scripted/demo",
  window: 48_000,
  isWindowExplicit: true,
  maxOutput: 4096,
  prices: { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 },
  acceptsImages: false,
  mayTruncate: false,
};

/** Runs the task in a temporary directory, with its own store. `onOpen` receives the session before the prompt. */
export async function runDemo(
  contextMode: string,
  onOpen: (session: Session) => void,
): Promise<TurnOutcome & RunUsage> {
  const root = mkdtempSync(path.join(tmpdir(), "pilcrow-demo-"));
  const cwd = path.join(root, "project");
  const script = generateDemoReplies();
  script.next();
  const customModel = createSimulatedModel(DEMO_MODEL, (request) => script.next(request).value ?? [], Date.now);
  try {
    writeProject(cwd);
    const env = { PATH: process.env.PATH, HOME: root, PILCROW_HOME: path.join(root, "home") };
    const session = await createSession({ cwd, env, customModel, contextMode });
    onOpen(session);
    const outcome = await session.prompt(TASK).finally(() => session.close());
    return { ...outcome, ...session.runUsage };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
