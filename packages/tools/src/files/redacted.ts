/** The placeholder for a provider's API key in text sent to the model. Tools must not write it to a file. */
export const REDACTED_KEY = "[redacted key]";
