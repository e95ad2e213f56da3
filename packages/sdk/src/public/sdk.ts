// The entry point of `import … from "pilcrow"`.
import type { NewSessionOptions, Session, SessionOptions } from "./types.ts";

export type * from "./types.ts";

/** Starts a session, with the user's own settings, keys and store. */
export async function createSession(options: NewSessionOptions = {}): Promise<Session> {
  return (await loadImplementation()).openSdkSession(options);
}

/** Continues a session: by its id, the start of that, its name or an exported file. */
export async function resumeSession(session: string, options: SessionOptions = {}): Promise<Session> {
  return (await loadImplementation()).openSdkSession(options, String(session));
}

/** On an older Node, SQLite could crash the caller's process. */
function loadImplementation() {
  if (Number.parseInt(process.versions.node, 10) >= 26) return import("./open.ts");
  throw new Error(`Pilcrow's SDK needs Node 26 or newer, and this is ${process.versions.node}.`);
}
