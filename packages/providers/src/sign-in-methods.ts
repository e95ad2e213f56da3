/** The providers whose own documentation allows third-party clients to sign users in. */
export const SIGN_IN_METHODS = [
  { name: "chatgpt", provider: "openai", label: "Sign in with ChatGPT" },
  { name: "openrouter-oauth", provider: "openrouter", label: "Sign in with OpenRouter" },
] as const;

export type SignInMethod = (typeof SIGN_IN_METHODS)[number];

/** The user interface of a browser sign-in. */
export interface SignInPrompt {
  showAuthorizationUrl(url: string): void;
  /** Resolves to the redirect URL that the user pastes. `signal` aborts when the browser has reached the callback. */
  readRedirectUrl(signal: AbortSignal): Promise<string>;
}
