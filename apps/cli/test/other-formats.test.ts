// The formats that have no strict fake. Their clients must at least load from the bundle and reach the server.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { createSessionsFixture } from "./sessions-fixture.ts";

const APIS = [
  "azure-openai-responses",
  "bedrock-converse-stream",
  "google-vertex",
  "mistral-conversations",
  "pi-messages",
];
const env = { AWS_REGION: "us-east-1", AWS_EC2_METADATA_DISABLED: "true", AWS_BEDROCK_FORCE_HTTP1: "1" };

it.each(APIS)("sends the prompt as %s, and reports the server's rejection", async (api) => {
  const bodies: string[] = [];
  const server = createServer(async (request, response) => {
    bodies.push(await text(request));
    const rejection = { message: "Closed today.", error: { message: "Closed today." } };
    response.writeHead(400, { "content-type": "application/json" }).end(JSON.stringify(rejection));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const fixture = await createSessionsFixture();
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const providers = { other: { api, baseUrl, apiKey: "a-made-up-key", models: [{ id: "m" }] } };
  writeFileSync(join(fixture.home, "models.json"), JSON.stringify({ providers }));
  const run = await fixture.run(["-p", "Anybody in?"], { env });
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining("Closed today.") });
  expect(bodies).toEqual([expect.stringContaining("Anybody in?")]);
});
