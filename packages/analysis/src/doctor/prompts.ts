/** The smallest request that verifies a model endpoint. */
export const PROBE = { system: "You check a connection.", user: "Reply with the word: ready" };
