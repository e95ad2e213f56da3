import type { ProviderStreams } from "@earendil-works/pi-ai";
import type { ModelSpec } from "./spec.ts";

type Streams = Pick<ProviderStreams, "streamSimple">;

/** The wire formats, each loaded when first used. */
export const APIS: Record<string, () => Promise<unknown>> = {
  "openai-completions": () => import("@earendil-works/pi-ai/api/openai-completions"),
  "openai-responses": () => import("@earendil-works/pi-ai/api/openai-responses"),
  "anthropic-messages": () => import("@earendil-works/pi-ai/api/anthropic-messages"),
  "google-generative-ai": () => import("@earendil-works/pi-ai/api/google-generative-ai"),
  "google-vertex": () => import("@earendil-works/pi-ai/api/google-vertex"),
  "azure-openai-responses": () => import("@earendil-works/pi-ai/api/azure-openai-responses"),
  "bedrock-converse-stream": () => import("@earendil-works/pi-ai/api/bedrock-converse-stream"),
  "mistral-conversations": () => import("@earendil-works/pi-ai/api/mistral-conversations"),
  "pi-messages": () => import("@earendil-works/pi-ai/api/pi-messages"),
};

/** Bedrock's SDK has its own HTTP client, and pi-ai's loader cannot resolve it in a bundle. */
export const BEDROCK = "bedrock-converse-stream";

/** Returns false if the host of a request is derived from cloud settings, or fills in a `{placeholder}` of `baseUrl`. */
export const isSentToBaseUrl = ({ api, baseUrl }: ModelSpec): boolean =>
  ![BEDROCK, "google-vertex", "azure-openai-responses"].includes(api) && !URL.parse(baseUrl)?.host.includes("{");

/** Returns the stream functions for `api`. Prefers those of `provider`, which add steps such as filling in an account id. */
export async function loadStreams(
  api: string,
  provider?: Streams & { chatApis?: readonly string[] },
): Promise<Streams> {
  if (api !== BEDROCK && provider?.chatApis?.includes(api)) return provider;
  return (await APIS[api]?.()) as Streams;
}
