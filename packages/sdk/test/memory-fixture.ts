import { findMemories } from "@pilcrow/plugins/memory";
import { openWorkspace, type Session, type SessionOptions, startNewWindow } from "@pilcrow/session";
import { type CliFixtureOptions, createCliFixture } from "@pilcrow/testkit";
import { expect, onTestFinished, vi } from "vitest";
import { createSession } from "../src/create-session.ts";

/** Long enough that a summary of it is shorter. */
export const FILLER = "Nothing here matters later. ".repeat(60);

export async function createMemoryFixture(options: Partial<CliFixtureOptions> = {}, env: Record<string, string> = {}) {
  const fixture = await createCliFixture({ turn: () => ({ text: FILLER }), ...options });
  const warnings: string[] = [];
  const workspaceOptions = {
    cwd: fixture.work,
    env: { ...fixture.env, ...env },
    warn: (message: string) => void warnings.push(message),
  };
  const workspace = openWorkspace(workspaceOptions);
  const sessions: Session[] = [];
  onTestFinished(async () => {
    await Promise.all(sessions.map((session) => session.close()));
    workspace.close();
    await fixture.close();
  });
  async function openSession(more: SessionOptions = {}) {
    const session = await createSession({ ...workspaceOptions, ...more });
    sessions.push(session);
    return session;
  }
  /** What the model is sent for the first prompt of a new session. */
  async function getFirstRequestText(prompt: string, more?: SessionOptions) {
    const session = await openSession(more);
    const before = fixture.requests.length;
    await session.prompt(prompt);
    await session.close();
    return fixture.requests[before]?.text ?? "";
  }
  const listMemoryTexts = () => findMemories(workspace).map(({ text }) => text);
  return {
    ...fixture,
    workspace,
    warnings,
    open: openSession,
    firstRequest: getFirstRequestText,
    texts: listMemoryTexts,
  };
}

/** Closes the window, and returns its summary once that is in the log. */
export async function closeWindow(session: Session) {
  const { number } = session.view.window;
  await startNewWindow(session, "Go on.");
  await vi.waitFor(
    async () => {
      await session.runAtStepBoundary(({ summaries }) => summaries.flushCompleted());
      expect(session.view.pendingWindowSummaries).toEqual([]);
    },
    { timeout: 30_000, interval: 10 },
  );
  return [...session.log.entries({ types: ["notice"] })].find(({ overviewOf }) => overviewOf === number)?.text;
}
