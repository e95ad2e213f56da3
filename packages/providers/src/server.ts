// Queries an OpenAI-compatible server for its model and context window.
import { getErrorMessage, PilcrowError, UsageError } from "@pilcrow/core";
import * as z from "zod";
import { type Fetch, getRootCause } from "./http.ts";
import { createCustomSpec, type ModelSpec, SERVER_PROVIDER } from "./spec.ts";

const TIMEOUT_MS = 10_000;

const windowSchema = z.int().positive().optional().catch(undefined);
const listSchema = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      max_model_len: windowSchema, // vLLM, SGLang
      context_length: windowSchema, // gateways
      context_window: windowSchema,
      meta: z.object({ n_ctx: windowSchema, n_ctx_train: windowSchema }).nullish(), // llama.cpp
    }),
  ),
});

/** Returns the spec of model `name` on the server at `address`. `isListed` is true if the server lists exactly that id. */
export async function discoverServerModel(
  address: string,
  name: string | undefined,
  fetch: Fetch,
): Promise<{ spec: ModelSpec; isListed: boolean }> {
  const baseUrl = address.replace(/\/+$/, "") + (new URL(address).pathname === "/" ? "/v1" : "");
  const requestedId = name?.startsWith(`${SERVER_PROVIDER}/`) ? name.slice(SERVER_PROVIDER.length + 1) : name;
  const listedModels = await listModels(baseUrl, fetch).catch((error) => {
    if (requestedId) return [];
    throw new PilcrowError(
      `Cannot get a list of models from ${baseUrl}/models (${getErrorMessage(getRootCause(error))}). ` +
        "Check that the server is running, or name the model with --model.",
    );
  });
  // A server with one model accepts any name.
  const listedModel = listedModels.length === 1 ? listedModels[0] : listedModels.find(({ id }) => id === requestedId);
  const id = requestedId ?? listedModel?.id;
  if (!id) {
    const ids = listedModels.slice(0, 20).map((model) => model.id);
    throw new UsageError(ids.length ? `Choose one with --model: ${ids.join(", ")}` : `${baseUrl} has no model loaded.`);
  }
  const contextWindow =
    listedModel?.max_model_len ??
    listedModel?.context_length ??
    listedModel?.context_window ??
    listedModel?.meta?.n_ctx ??
    listedModel?.meta?.n_ctx_train;
  const spec = createCustomSpec({ provider: SERVER_PROVIDER, id, api: "openai-completions", baseUrl }, contextWindow);
  // All local servers support the older `max_tokens` field.
  const compat = { maxTokensField: "max_tokens", supportsStore: false } as const;
  return { spec: { ...spec, compat }, isListed: listedModel?.id === id };
}

async function listModels(baseUrl: string, fetch: Fetch) {
  const response = await fetch(`${baseUrl}/models`, { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) });
  const text = await response.text();
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const list = listSchema.safeParse(JSON.parse(text));
  if (!list.success) throw new Error("the response is not a list of models");
  return list.data.data;
}
