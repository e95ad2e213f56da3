export { createFetch, type Fetch, getRootCause } from "./http.ts";
export {
  type KeyOverride,
  type ListedModel,
  type ModelDescription,
  type Models,
  openModels,
  type ProviderStatus,
} from "./models.ts";
export { retrySchema } from "./retry.ts";
export { NoModelError } from "./selection.ts";
export { SIGN_IN_METHODS, type SignInMethod, type SignInPrompt } from "./sign-in-methods.ts";
export { escapeTemplate } from "./templates.ts";
export { THINKING_LEVELS, type ThinkingLevel } from "./thinking.ts";
export { countTokens } from "./tokenizer.ts";
