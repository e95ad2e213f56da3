// An index of pi-ai's providers, so that a run loads only the one it uses. A test compares it with pi-ai's list.
import type { Provider } from "@earendil-works/pi-ai";

export interface CatalogEntry {
  id: string;
  envNames: string[];
  defaultModel: string;
  load(): Promise<Provider>;
}

/** In order of precedence for the default model. */
export const CATALOG: readonly CatalogEntry[] = [
  {
    id: "anthropic",
    envNames: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
    defaultModel: "claude-opus-5-5",
    load: async () => (await import("@earendil-works/pi-ai/providers/anthropic")).anthropicProvider(),
  },
  {
    id: "openai",
    envNames: ["OPENAI_API_KEY"],
    defaultModel: "gpt-6.2-sol",
    load: async () => (await import("@earendil-works/pi-ai/providers/openai")).openaiProvider(),
  },
  {
    id: "google",
    envNames: ["GEMINI_API_KEY"],
    defaultModel: "gemini-4-argon",
    load: async () => (await import("@earendil-works/pi-ai/providers/google")).googleProvider(),
  },
  {
    id: "openrouter",
    envNames: ["OPENROUTER_API_KEY"],
    defaultModel: "moonshotai/kimi-k2.7-code",
    load: async () => (await import("@earendil-works/pi-ai/providers/openrouter")).openrouterProvider(),
  },
  {
    id: "deepseek",
    envNames: ["DEEPSEEK_API_KEY"],
    defaultModel: "deepseek-v4-pro",
    load: async () => (await import("@earendil-works/pi-ai/providers/deepseek")).deepseekProvider(),
  },
  {
    id: "xai",
    envNames: ["XAI_API_KEY"],
    defaultModel: "grok-4.7",
    load: async () => (await import("@earendil-works/pi-ai/providers/xai")).xaiProvider(),
  },
  {
    id: "mistral",
    envNames: ["MISTRAL_API_KEY"],
    defaultModel: "mistral-medium-latest",
    load: async () => (await import("@earendil-works/pi-ai/providers/mistral")).mistralProvider(),
  },
  {
    id: "amazon-bedrock",
    envNames: ["AWS_BEARER_TOKEN_BEDROCK"],
    defaultModel: "us.anthropic.claude-opus-5-5",
    load: async () => (await import("@earendil-works/pi-ai/providers/amazon-bedrock")).amazonBedrockProvider(),
  },
  {
    id: "ant-ling",
    envNames: ["ANT_LING_API_KEY"],
    defaultModel: "Ling-3.1-flash",
    load: async () => (await import("@earendil-works/pi-ai/providers/ant-ling")).antLingProvider(),
  },
  {
    id: "azure",
    envNames: ["AZURE_OPENAI_API_KEY"],
    defaultModel: "gpt-6.2-sol",
    load: async () => (await import("@earendil-works/pi-ai/providers/azure")).azureProvider(),
  },
  {
    id: "baseten",
    envNames: ["BASETEN_API_KEY"],
    defaultModel: "zai-org/GLM-5.3",
    load: async () => (await import("@earendil-works/pi-ai/providers/baseten")).basetenProvider(),
  },
  {
    id: "cerebras",
    envNames: ["CEREBRAS_API_KEY"],
    defaultModel: "gpt-oss-120b",
    load: async () => (await import("@earendil-works/pi-ai/providers/cerebras")).cerebrasProvider(),
  },
  {
    id: "cloudflare-workers-ai",
    envNames: ["CLOUDFLARE_API_KEY"],
    defaultModel: "@cf/zai-org/glm-5.3",
    load: async () =>
      (await import("@earendil-works/pi-ai/providers/cloudflare-workers-ai")).cloudflareWorkersAIProvider(),
  },
  {
    id: "cloudflare-ai-gateway",
    envNames: ["CLOUDFLARE_API_KEY"],
    defaultModel: "workers-ai/@cf/zai-org/glm-5.3",
    load: async () =>
      (await import("@earendil-works/pi-ai/providers/cloudflare-ai-gateway")).cloudflareAIGatewayProvider(),
  },
  {
    id: "fireworks",
    envNames: ["FIREWORKS_API_KEY"],
    defaultModel: "accounts/fireworks/models/kimi-k3",
    load: async () => (await import("@earendil-works/pi-ai/providers/fireworks")).fireworksProvider(),
  },
  {
    id: "github-copilot",
    envNames: ["COPILOT_GITHUB_TOKEN"],
    defaultModel: "gpt-6.1-sol",
    load: async () => (await import("@earendil-works/pi-ai/providers/github-copilot")).githubCopilotProvider(),
  },
  {
    id: "google-vertex",
    envNames: ["GOOGLE_CLOUD_API_KEY"],
    defaultModel: "gemini-4-argon",
    load: async () => (await import("@earendil-works/pi-ai/providers/google-vertex")).googleVertexProvider(),
  },
  {
    id: "groq",
    envNames: ["GROQ_API_KEY"],
    defaultModel: "openai/gpt-oss-120b",
    load: async () => (await import("@earendil-works/pi-ai/providers/groq")).groqProvider(),
  },
  {
    id: "huggingface",
    envNames: ["HF_TOKEN"],
    defaultModel: "moonshotai/Kimi-K2.7-Code",
    load: async () => (await import("@earendil-works/pi-ai/providers/huggingface")).huggingfaceProvider(),
  },
  {
    id: "kimi-coding",
    envNames: ["KIMI_API_KEY"],
    defaultModel: "kimi-for-coding",
    load: async () => (await import("@earendil-works/pi-ai/providers/kimi-coding")).kimiCodingProvider(),
  },
  {
    id: "meta",
    envNames: ["META_API_KEY"],
    defaultModel: "muse-spark-1.3",
    load: async () => (await import("@earendil-works/pi-ai/providers/meta")).metaProvider(),
  },
  {
    id: "minimax",
    envNames: ["MINIMAX_API_KEY"],
    defaultModel: "MiniMax-M3",
    load: async () => (await import("@earendil-works/pi-ai/providers/minimax")).minimaxProvider(),
  },
  {
    id: "minimax-cn",
    envNames: ["MINIMAX_CN_API_KEY"],
    defaultModel: "MiniMax-M3",
    load: async () => (await import("@earendil-works/pi-ai/providers/minimax-cn")).minimaxCnProvider(),
  },
  {
    id: "moonshotai",
    envNames: ["MOONSHOT_API_KEY"],
    defaultModel: "kimi-k2.7-code",
    load: async () => (await import("@earendil-works/pi-ai/providers/moonshotai")).moonshotaiProvider(),
  },
  {
    id: "moonshotai-cn",
    envNames: ["MOONSHOT_API_KEY"],
    defaultModel: "kimi-k2.7-code",
    load: async () => (await import("@earendil-works/pi-ai/providers/moonshotai-cn")).moonshotaiCnProvider(),
  },
  {
    id: "nvidia",
    envNames: ["NVIDIA_API_KEY"],
    defaultModel: "nvidia/nemotron-3.5-super-vl-120b-a12b",
    load: async () => (await import("@earendil-works/pi-ai/providers/nvidia")).nvidiaProvider(),
  },
  {
    id: "opencode",
    envNames: ["OPENCODE_API_KEY"],
    defaultModel: "kimi-k3.1-pro",
    load: async () => (await import("@earendil-works/pi-ai/providers/opencode")).opencodeProvider(),
  },
  {
    id: "opencode-go",
    envNames: ["OPENCODE_API_KEY"],
    defaultModel: "kimi-k3.1-pro",
    load: async () => (await import("@earendil-works/pi-ai/providers/opencode-go")).opencodeGoProvider(),
  },
  {
    id: "qwen-token-plan",
    envNames: ["QWEN_TOKEN_PLAN_TEAM_API_KEY", "QWEN_TOKEN_PLAN_API_KEY"],
    defaultModel: "qwen3.8-max",
    load: async () => (await import("@earendil-works/pi-ai/providers/qwen-token-plan")).qwenTokenPlanProvider(),
  },
  {
    id: "qwen-token-plan-cn",
    envNames: ["QWEN_TOKEN_PLAN_TEAM_CN_API_KEY", "QWEN_TOKEN_PLAN_CN_API_KEY"],
    defaultModel: "qwen3.8-max",
    load: async () => (await import("@earendil-works/pi-ai/providers/qwen-token-plan-cn")).qwenTokenPlanCnProvider(),
  },
  {
    id: "qwen-token-plan-individual",
    envNames: ["QWEN_TOKEN_PLAN_INDIVIDUAL_API_KEY", "QWEN_TOKEN_PLAN_API_KEY"],
    defaultModel: "qwen3.8-max",
    load: async () =>
      (await import("@earendil-works/pi-ai/providers/qwen-token-plan-individual")).qwenTokenPlanIndividualProvider(),
  },
  {
    id: "qwen-token-plan-individual-cn",
    envNames: ["QWEN_TOKEN_PLAN_INDIVIDUAL_CN_API_KEY", "QWEN_TOKEN_PLAN_CN_API_KEY"],
    defaultModel: "qwen3.8-max",
    load: async () =>
      (
        await import("@earendil-works/pi-ai/providers/qwen-token-plan-individual-cn")
      ).qwenTokenPlanIndividualCnProvider(),
  },
  {
    id: "radius",
    envNames: ["RADIUS_API_KEY"],
    defaultModel: "deepseek-v4.1-flash",
    load: async () => (await import("@earendil-works/pi-ai/providers/radius")).radiusProvider(),
  },
  {
    id: "together",
    envNames: ["TOGETHER_API_KEY"],
    defaultModel: "moonshotai/Kimi-K3",
    load: async () => (await import("@earendil-works/pi-ai/providers/together")).togetherProvider(),
  },
  {
    id: "vercel-ai-gateway",
    envNames: ["AI_GATEWAY_API_KEY"],
    defaultModel: "zai/glm-5.3",
    load: async () => (await import("@earendil-works/pi-ai/providers/vercel-ai-gateway")).vercelAIGatewayProvider(),
  },
  {
    id: "xiaomi",
    envNames: ["XIAOMI_API_KEY"],
    defaultModel: "mimo-v2.6-pro",
    load: async () => (await import("@earendil-works/pi-ai/providers/xiaomi")).xiaomiProvider(),
  },
  {
    id: "xiaomi-token-plan-ams",
    envNames: ["XIAOMI_TOKEN_PLAN_AMS_API_KEY"],
    defaultModel: "mimo-v2.6-pro",
    load: async () =>
      (await import("@earendil-works/pi-ai/providers/xiaomi-token-plan-ams")).xiaomiTokenPlanAmsProvider(),
  },
  {
    id: "xiaomi-token-plan-cn",
    envNames: ["XIAOMI_TOKEN_PLAN_CN_API_KEY"],
    defaultModel: "mimo-v2.6-pro",
    load: async () =>
      (await import("@earendil-works/pi-ai/providers/xiaomi-token-plan-cn")).xiaomiTokenPlanCnProvider(),
  },
  {
    id: "xiaomi-token-plan-sgp",
    envNames: ["XIAOMI_TOKEN_PLAN_SGP_API_KEY"],
    defaultModel: "mimo-v2.6-pro",
    load: async () =>
      (await import("@earendil-works/pi-ai/providers/xiaomi-token-plan-sgp")).xiaomiTokenPlanSgpProvider(),
  },
  {
    id: "zai",
    envNames: ["ZAI_API_KEY"],
    defaultModel: "glm-5.3",
    load: async () => (await import("@earendil-works/pi-ai/providers/zai")).zaiProvider(),
  },
  {
    id: "zai-coding-cn",
    envNames: ["ZAI_CODING_CN_API_KEY"],
    defaultModel: "glm-5.3",
    load: async () => (await import("@earendil-works/pi-ai/providers/zai-coding-cn")).zaiCodingCnProvider(),
  },
];

export const findCatalogEntry = (id: string): CatalogEntry | undefined => CATALOG.find((entry) => entry.id === id);
