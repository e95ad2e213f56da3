import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { builtinProviders } from "@earendil-works/pi-ai/providers/all";
import { UsageError } from "@pilcrow/core";
import { describe, expect, test } from "vitest";
import { APIS } from "../src/apis.ts";
import { CATALOG } from "../src/catalog.ts";
import { NoModelError } from "../src/selection.ts";
import { connectModel, createRequest, NEVER_ABORTED, openTestModels, startServer } from "./helpers.ts";

const KEY = "sk-test-0123456789abcdef";
const createCustomProvider = (overrides = {}) => ({
  baseUrl: "http://127.0.0.1:1/v1",
  api: "openai-completions",
  models: [{ id: "qwen3:8b" }],
  ...overrides,
});
const openWithProviders = (providers: object, env = {}) => openTestModels({ "models.json": { providers } }, env);

test("the catalog's index matches pi-ai: providers, key variables, default models and wire formats", async () => {
  const keyed = builtinProviders().filter((provider) => provider.auth.apiKey && provider.getModels().length);
  expect(CATALOG.map(({ id }) => id).sort()).toEqual(keyed.map(({ id }) => id).sort());
  for (const { id, envNames, defaultModel, load } of CATALOG) {
    expect(Object.keys(APIS)).toEqual(expect.arrayContaining([...(await load()).chatApis!]));
    for (const name of envNames) {
      const { models } = openTestModels({}, { [name]: KEY, CLOUDFLARE_ACCOUNT_ID: "a", CLOUDFLARE_GATEWAY_ID: "g" });
      expect((await models.resolve(`${id}/${defaultModel}`)).info.ref).toBe(`${id}/${defaultModel}`);
    }
  }
});

describe("choosing a model", () => {
  test("without a model name, precedence is models.json, auth.json, then the environment", async () => {
    const env = { OPENAI_API_KEY: KEY };
    const auth = { "auth.json": { google: { type: "api_key", key: KEY } } };
    const homes = [{}, auth, { ...auth, "models.json": { providers: { mine: createCustomProvider() } } }];
    const chosen = await Promise.all(homes.map((files) => openTestModels(files, env).models.resolve(undefined)));
    expect(chosen.map(({ info }) => info.ref.split("/")[0])).toEqual(["openai", "google", "mine"]);
  });

  test("skipping a provider whose key variable is unset is reported", async () => {
    const customProvider = createCustomProvider({ apiKey: "$MY_KEY" });
    const cause = "providers.mine.apiKey: the environment variable MY_KEY is not set";
    await expect(openWithProviders({ mine: customProvider }).models.resolve(undefined)).rejects.toThrow(cause);
    const { models, warnings } = openWithProviders({ mine: customProvider }, { OPENAI_API_KEY: KEY });
    const { ref } = (await models.resolve(undefined)).info;
    expect(warnings).toEqual([expect.stringContaining(`${cause}, so using ${ref}.`)]);
  });

  test("general-purpose credentials do not select a default model", async () => {
    await expect(openTestModels({}, { HF_TOKEN: KEY, AWS_PROFILE: "work" }).models.resolve(undefined)).rejects.toThrow(
      NoModelError,
    );
  });

  test.each([
    ["qwen3:8b", "mine/qwen3:8b"],
    ["Mine/Qwen3:8B:high", "mine/qwen3:8b"],
    ["mine/", "mine/qwen3:8b"],
    ["claude-opus-5-5", "anthropic/claude-opus-5-5"],
    ["openai/gpt-oss-120b", "groq/openai/gpt-oss-120b"],
  ])("%s is %s", async (input, ref) => {
    expect(
      (await openWithProviders({ mine: createCustomProvider() }, { GROQ_API_KEY: KEY }).models.getInfo(input)).ref,
    ).toBe(ref);
  });

  test("an unknown model suggests similar names, and a missing key names its variable", async () => {
    const { models } = openTestModels();
    await expect(models.resolve("anthropic/claude-haiku-45")).rejects.toThrow(
      "Did you mean anthropic/claude-haiku-4-5",
    );
    await expect(models.resolve("anthropic/claude-haiku-4-5")).rejects.toThrow("Set ANTHROPIC_API_KEY");
  });

  test("a level at the end of the name sets the thinking", async () => {
    const { models, server } = await connectModel("openai-completions");
    await (await models.resolve("m:low", { thinking: "high" })).complete(createRequest(), NEVER_ABORTED);
    expect(server.requests[0]!.body.reasoning_effort).toBe("low");
  });
});

describe("a base URL", () => {
  test("is queried for its model and context window, with or without /v1", async () => {
    const { url } = await startServer("openai-completions", [], 12_345);
    for (const [ref, baseUrl] of [
      [undefined, url],
      ["local/m", url.replace("/v1", "")],
    ]) {
      expect((await openTestModels().models.resolve(ref, { baseUrl })).info).toMatchObject({
        ref: "local/m",
        window: 12_345,
      });
    }
  });

  test.each([
    [undefined, undefined],
    ["deepseek-v4-pro", undefined],
    ["deepseek/not-in-the-catalog", undefined],
    ["deepseek/deepseek-v4-pro", `Bearer ${KEY}`],
  ])("with the model %s gets the authorization %s", async (ref, authorization) => {
    const server = await startServer("openai-completions");
    const { models } = openTestModels({}, { DEEPSEEK_API_KEY: KEY, OPENAI_API_KEY: KEY });
    await (await models.resolve(ref, { baseUrl: server.url })).complete(createRequest(), NEVER_ABORTED);
    expect(server.requests[0]!.headers.authorization).toBe(authorization);
  });

  test("that lists a catalog model name is not treated as a proxy, and gets no key", async () => {
    const id = "google/gemma-4-31b-it";
    const keys: unknown[] = [];
    await using server = createServer(({ headers, url }, response) => {
      keys.push(url, headers.authorization ?? headers["x-goog-api-key"]);
      response.writeHead(url === "/v1/models" ? 200 : 400).end(JSON.stringify({ data: [{ id }] }));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
    const { models } = openTestModels({}, { GEMINI_API_KEY: KEY });
    expect((await models.getInfo(id)).ref).toBe(id);
    await (await models.resolve(id, { baseUrl })).complete(createRequest(), NEVER_ABORTED);
    expect(keys).toEqual(["/v1/models", undefined, "/v1/chat/completions", undefined]);
  });

  test("that is invalid or unreachable is reported", async () => {
    const { url, close } = await startServer("openai-completions");
    await close();
    await expect(openTestModels().models.resolve(undefined, { baseUrl: "localhost:8080" })).rejects.toThrow(
      "must start with http",
    );
    await expect(openTestModels().models.resolve(undefined, { baseUrl: url })).rejects.toThrow(
      "Check that the server is running",
    );
  });
});

describe("models.json", () => {
  test("an override changes only what it names, and one for an unknown model is named", async () => {
    const modelOverrides = { "claude-haiku-4-5": { contextWindow: 50_000, cost: { input: 9 } }, nope: {} };
    const { models, warnings, home } = openWithProviders({ anthropic: { modelOverrides } });
    const before = await openTestModels().models.getInfo("claude-haiku-4-5");
    const prices = { ...before.prices, input: 9 };
    expect(await models.getInfo("claude-haiku-4-5")).toEqual({
      ...before,
      window: 50_000,
      isWindowExplicit: true,
      prices,
    });
    expect(warnings).toEqual([
      expect.stringContaining(`${join(home, "models.json")}: providers.anthropic.modelOverrides.nope`),
    ]);
  });

  test.each([
    [{ models: [{ id: "m", contextWindow: "big" }] }, "providers.mine.models[0].contextWindow"],
    [{ api: "openai" }, "providers.mine.api"],
    [{ baseUrl: undefined }, "providers.mine.baseUrl"],
    [{ baseUrl: "localhost:11434" }, "providers.mine.baseUrl"],
  ])("%j is rejected with the file and key", (change, key) => {
    expect(() => openWithProviders({ mine: createCustomProvider(change) })).toThrow(`models.json: ${key}`);
  });

  test("a misspelt key is named", () => {
    const { warnings } = openWithProviders({ mine: createCustomProvider({ models: [{ id: "m", contextWindw: 1 }] }) });
    expect(warnings).toEqual([expect.stringContaining("providers.mine.models[0].contextWindw: unknown key")]);
  });

  test("compat and sampling settings reach the request", async () => {
    const provider = { compat: { maxTokensField: "max_tokens" } };
    const { sendMessages, server } = await connectModel("openai-completions", [], {
      provider,
      entry: { samplingParams: { top_k: 5 } },
    });
    await sendMessages();
    expect(server.requests[0]!.body).toMatchObject({ max_tokens: 8000, top_k: 5 });
  });
});

describe("keys", () => {
  test.each([KEY, "$MY_KEY", `!echo ${KEY}`])(
    "%s is sent, as a key and in a header, and counts as secret",
    async (value) => {
      const provider = { apiKey: value, headers: { "x-token": value } };
      const env = value === "$MY_KEY" ? { MY_KEY: KEY } : {};
      const { sendMessages, server, models } = await connectModel("openai-completions", [], { provider, env });
      await sendMessages();
      expect(server.requests[0]!.headers).toMatchObject({ authorization: `Bearer ${KEY}`, "x-token": KEY });
      expect(models.listSecrets()).toEqual([KEY]);
      expect(models.listSecretEnvNames().includes("MY_KEY")).toBe(value === "$MY_KEY");
    },
  );

  test("a key command runs again when its key is rejected", async () => {
    const file = join(openTestModels().home, "token");
    writeFileSync(file, "first");
    const provider = { apiKey: `!cat ${file}` };
    const { sendMessages, server } = await connectModel("openai-completions", [{ status: 401, message: "expired" }], {
      provider,
    });
    writeFileSync(file, "second");
    expect((await sendMessages()).stop).toBe("stop");
    expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer first", "Bearer second"]);
  });

  test.each([
    ["$UNSET_KEY", "providers.mine.apiKey: the environment variable UNSET_KEY is not set"],
    ["!exit 3", "providers.mine.apiKey: the command failed with status 3"],
    ["sk-ant-oat01-abc", "subscription token"],
  ])("%s is rejected with a reason", async (apiKey, reason) => {
    const resolving = openWithProviders({ mine: createCustomProvider({ apiKey }) }).models.resolve("mine/qwen3:8b");
    await expect(resolving).rejects.toThrow(UsageError);
    await expect(resolving).rejects.toThrow(reason);
  });

  test("general credentials are secret but stay in the environment, and placeholders are not secret", () => {
    const env = { HF_TOKEN: `hf_${KEY}`, AWS_SECRET_ACCESS_KEY: `aws${KEY}`, OPENAI_API_KEY: KEY };
    const { models } = openWithProviders({ mine: createCustomProvider({ apiKey: "lm-studio" }) }, env);
    expect(models.listSecrets().sort()).toEqual(Object.values(env).sort());
    expect(Object.keys(env).filter((name) => models.listSecretEnvNames().includes(name))).toEqual(["OPENAI_API_KEY"]);
  });

  test("login keeps other entries, makes the file private, and stores a key with $ as it is", async () => {
    const other = { anthropic: { type: "oauth", access: "token" } };
    const { models, home } = openTestModels({ "auth.json": other });
    const server = await startServer("openai-responses");
    await models.login("openai", "sk-a$b$$c");
    await (await models.resolve("openai/gpt-4.1", { baseUrl: server.url })).complete(createRequest(), NEVER_ABORTED);
    expect(server.requests[0]!.headers.authorization).toBe("Bearer sk-a$b$$c");
    expect(statSync(join(home, "auth.json")).mode & 0o777).toBe(0o600);
    expect([await models.logout("openai"), await models.logout("openai")]).toEqual([true, false]);
    expect(JSON.parse(readFileSync(join(home, "auth.json"), "utf8"))).toEqual(other);
  });
});
