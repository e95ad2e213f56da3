import { createCliFixture, scriptReplies, startTlsRelay } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { waitUntil } from "./polling.ts";
import { openTerminal } from "./tui-terminal.ts";

test("a headless run connects once, and reports a certificate that it does not trust", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([{ calls: [["ls", {}]] }, { text: "Listed." }]) });
  using relay = await startTlsRelay(fixture, 20);
  expect(await fixture.run(["-p", "List."])).toMatchObject({ code: 0, stdout: "Listed.\n" });
  expect([relay.sockets.length, fixture.requests.length]).toEqual([1, 2]);

  const untrustedRun = await fixture.run(["-p", "List."], { env: { NODE_EXTRA_CA_CERTS: undefined } });
  expect(untrustedRun).toMatchObject({ code: 1, stderr: expect.stringContaining("certificate") });
  expect(fixture.requests).toHaveLength(2);
});

test("the terminal connects while a prompt is typed, and again if the server closed that connection", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([{ text: "First." }, { text: "Second." }]) });
  using relay = await startTlsRelay(fixture);
  using terminal = openTerminal(fixture, ["--no-memory"]);
  await terminal.waitForIdle();
  await terminal.submitText("!echo local-$((1 + 1))");
  await terminal.waitForAnswer("local-2");
  expect(relay.sockets).toHaveLength(0);

  terminal.typeText("Hello");
  const unusedSocket = await waitUntil(() => relay.sockets.find(({ bytesWritten }) => bytesWritten > 0));
  expect(fixture.requests).toHaveLength(0);
  unusedSocket.end();
  await waitUntil(() => unusedSocket.closed);
  terminal.pressKeys("Enter");
  await terminal.waitForAnswer("First.");
  await terminal.submitText("Again");
  await terminal.waitForAnswer("Second.");
  expect([relay.sockets.length, fixture.requests.length]).toEqual([2, 2]);
});
