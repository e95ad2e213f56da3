import { expect, it } from "vitest";
import { connectModel, createStepMessages, createUserMessage } from "./helpers.ts";

const ALTERNATION_ERROR = {
  status: 500,
  message: "Jinja Exception: conversation roles must alternate user and assistant",
};
const USER_TEXT_AFTER_RESULT = [
  createUserMessage("Read it."),
  ...createStepMessages({
    parts: [{ type: "call", id: "call00001", name: "read", args: { path: "a" } }],
    origin: { provider: "fake", model: "m", api: "openai-completions" },
  }),
  createUserMessage("Continue."),
];

const listAcknowledgements = (requests: { body: unknown }[]) =>
  requests.map(({ body }) => JSON.stringify(body).includes("(tool results received)"));

it("adds no assistant message for a server that accepts user text after a tool result", async () => {
  const { server, sendMessages } = await connectModel("openai-completions", [{ text: "Done." }]);
  expect((await sendMessages(USER_TEXT_AFTER_RESULT)).stop).toBe("stop");
  expect(listAcknowledgements(server.requests)).toEqual([false]);
});

it("adds the assistant message after a rejection, even with retries disabled, and in later requests", async () => {
  const options = { entry: { id: "strict" }, retry: { enabled: false } };
  const { server, sendMessages } = await connectModel("openai-completions", [ALTERNATION_ERROR], options);
  expect((await sendMessages(USER_TEXT_AFTER_RESULT)).stop).toBe("stop");
  expect((await sendMessages(USER_TEXT_AFTER_RESULT)).stop).toBe("stop");
  expect(listAcknowledgements(server.requests)).toEqual([false, true, true]);
});

it("reports the error if the server also rejects the changed request", async () => {
  const replies = [ALTERNATION_ERROR, ALTERNATION_ERROR];
  const { server, sendMessages } = await connectModel("openai-completions", replies, { entry: { id: "rejecting" } });
  expect((await sendMessages(USER_TEXT_AFTER_RESULT)).error).toContain("roles must alternate");
  expect(server.requests).toHaveLength(2);
});
