import { writeFileSync } from "node:fs";
import { type FakeError, type FakeReply, type Responder, scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import { createReadReplies, createSessionsFixture, runSuccessfully, writeFiles } from "./sessions-fixture.ts";

const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);
const READ_IMAGE_REPLY: FakeReply = { calls: [["read", { path: "a.png" }]] };

const countImages = (body: object) => JSON.stringify(body).split("data:image/png").length - 1;

function createImageLimitResponder(maxImages: number, error: FakeError, replies: FakeReply[]): Responder {
  const next = scriptReplies(replies);
  return (request) => (countImages(request.body) > maxImages ? error : next(request));
}

it("continues without an image that the provider cannot read, and tells the model", async () => {
  const fixture = await createSessionsFixture({
    turn: createImageLimitResponder(0, { status: 400, message: "Could not process image" }, [READ_IMAGE_REPLY]),
  });
  writeFileSync(fixture.file("a.png"), PNG);
  expect(await runSuccessfully(fixture, "-p", "Look.")).toBe("All done.\n");
  expect(fixture.requests.at(-1)!.fresh).toContain("the provider refused");
});

it("keeps the newest image when the provider limits the image count", async () => {
  const error = { status: 400, message: "At most 2 image(s) may be provided in one request." };
  const fixture = await createSessionsFixture({
    turn: createImageLimitResponder(2, error, [READ_IMAGE_REPLY, READ_IMAGE_REPLY, READ_IMAGE_REPLY]),
  });
  writeFileSync(fixture.file("a.png"), PNG);
  await runSuccessfully(fixture, "-p", "Look.");
  expect(countImages(fixture.requests.at(-1)!.body)).toBe(1);
});

it("does not shrink the session for an attached image that is too large for the server", async () => {
  const error = { status: 413, message: "Request Entity Too Large" };
  const fixture = await createSessionsFixture({ turn: createImageLimitResponder(0, error, createReadReplies(1, 2)) });
  writeFiles(fixture, 2);
  writeFileSync(fixture.file("a.png"), Buffer.concat([PNG, Buffer.alloc(1_000_000)]));
  await runSuccessfully(fixture, "-p", "Read.");
  const { code, stderr } = await fixture.run(["-c", "-p", "@a.png", "Look."]);
  expect([code, stderr.includes("takes only"), stderr.includes("image")]).toEqual([1, false, true]);
  await runSuccessfully(fixture, "-c", "-p", "Never mind.");
  expect(fixture.requests.at(-1)!.text).toContain("file 1, line 200");
});

it("does not infer prompt truncation from an image omitted for a text-only model", async () => {
  const fixture = await createSessionsFixture({
    model: { input: ["text"] },
    turn: scriptReplies([{ calls: [["read", { path: "f1.txt", limit: 100 }]] }, READ_IMAGE_REPLY]),
  });
  writeFiles(fixture, 1);
  writeFileSync(fixture.file("a.png"), PNG);
  const { code, stderr } = await fixture.run(["-p", "Look."]);
  expect([code, stderr.includes("takes only"), fixture.requests.length]).toEqual([0, false, 3]);
});
