import { searchSessions } from "@pilcrow/store";
import type { EarlierSessions } from "@pilcrow/strategies";
import type { SessionOptions } from "./options.ts";
import type { Workspace } from "./workspace.ts";

/** Returns true if the session may recall from, learn for and search other sessions. */
export const isMemoryEnabled = ({ settings }: Workspace, { ephemeral, memory }: SessionOptions): boolean =>
  !ephemeral && memory !== false && settings.memory !== false;

/** Returns read access to the project's sessions other than `currentId`. */
export function openEarlierSessions({ store, cwd }: Workspace, currentId: string | undefined): EarlierSessions {
  const list = () =>
    store()
      .list({ cwd })
      .filter(({ id }) => id !== currentId);
  return { list, read: (id) => store().read(id), search: (query) => searchSessions(store(), list(), query) };
}
