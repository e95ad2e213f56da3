import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { FakeReply, Responder } from "@pilcrow/testkit";
import { createSessionsFixture, runSuccessfully } from "./sessions-fixture.ts";

export const createCommandReply = (command: string, text?: string): FakeReply => ({
  text,
  calls: [["bash", { command }]],
});

/** Returns a CLI fixture whose workspace contains `files`, and whose model's replies are given with each prompt. */
export async function createRewindFixture(files: Record<string, string> = {}) {
  const pendingReplies: (FakeReply | Responder)[] = [];
  const respond: Responder = (request) => {
    const reply = pendingReplies.shift() ?? { text: "All done." };
    return typeof reply === "function" ? reply(request) : reply;
  };
  // `side` answers the requests of sub-agents.
  const fixture = await createSessionsFixture({ turn: respond, side: respond });
  function writeFile(name: string, text: string): void {
    mkdirSync(dirname(fixture.file(name)), { recursive: true });
    writeFileSync(fixture.file(name), text);
  }
  for (const [name, text] of Object.entries(files)) writeFile(name, text);
  const runCli = (...args: string[]): Promise<string> => runSuccessfully(fixture, ...args);
  return {
    ...fixture,
    pendingReplies,
    writeFile,
    runCli,
    readFile: (name: string) => (existsSync(fixture.file(name)) ? readFileSync(fixture.file(name), "utf8") : undefined),
    /** Continues the latest session. A string in `replies` is a command. Returns the text of the last request. */
    async runPrompt(prompt: string, ...replies: (string | FakeReply | Responder)[]): Promise<string> {
      pendingReplies.push(...replies.map((reply) => (typeof reply === "string" ? createCommandReply(reply) : reply)));
      await runCli("-c", "-p", prompt);
      return fixture.requests.at(-1)?.text ?? "";
    },
  };
}
