import type { ThinkingLevel } from "@pilcrow/providers";

/** The configuration of the requests. A resumed session inherits each field that is not given again. */
export interface SessionConfig {
  /** `provider/id` */
  model?: string;
  thinking?: ThinkingLevel;
  contextMode?: string;
  /** `80000`, `80k` or `45%` */
  contextBudget?: string;
  /** Names that replace the selection, or `+name` and `-name` to change it. */
  tools?: string[];
  systemPrompt?: string;
  appendSystemPrompt?: string;
}

/** The base URL is not stored, because an imported session could then redirect requests and keys. */
export interface PersistedSessionConfig extends SessionConfig {
  hadBaseUrl?: boolean;
}
