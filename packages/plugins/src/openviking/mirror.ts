// Copies closed windows to the server, each exactly once.
import {
  type ClosedWindow,
  getMirrorLockName,
  listUnsyncedWindows,
  markMirrored,
  SessionBusyError,
  type Store,
} from "@pilcrow/store";
import { type OpenVikingClient, VikingError } from "./client.ts";
import { splitIntoBatches, toVikingMessages } from "./messages.ts";

/** These statuses reject one window. The other windows are still sent. */
const REJECTION_STATUSES = [400, 413, 422];

export const getRemoteSessionId = ({ session, window }: Omit<ClosedWindow, "closedBy">): string =>
  `pilcrow-${session}-w${window}`;

/** Sends every unsynced window, except those of sessions that another process is sending. Returns true if none remains. */
export async function syncPendingWindows(
  store: Store,
  viking: OpenVikingClient,
  redact: (text: string) => string,
): Promise<boolean> {
  const listPendingWindows = (session?: string) => listUnsyncedWindows(store, viking.identity, session);
  let rejection: unknown;
  for (const id of new Set(listPendingWindows().map(({ session }) => session))) {
    try {
      store.locks.acquire(getMirrorLockName(id));
    } catch (error) {
      if (error instanceof SessionBusyError) continue;
      throw error;
    }
    try {
      for (const closed of listPendingWindows(id)) {
        await sendWindow(store, viking, closed, redact);
        markMirrored(store, viking.identity, closed);
      }
    } catch (error) {
      if (!(error instanceof VikingError && REJECTION_STATUSES.includes(error.status ?? 0))) throw error;
      rejection = error;
    } finally {
      store.locks.release(getMirrorLockName(id));
    }
  }
  if (rejection) throw rejection;
  return listPendingWindows().length === 0;
}

/**
 * Adding messages is not idempotent, and a request that timed out may still arrive. Each window is therefore its own
 * remote session, which is either committed with exactly its messages, or deleted and sent again.
 */
async function sendWindow(
  store: Store,
  viking: OpenVikingClient,
  closed: ClosedWindow,
  redact: (text: string) => string,
): Promise<void> {
  const id = getRemoteSessionId(closed);
  const listMessages = () => toVikingMessages(store.read(closed.session), closed.window, redact);
  const earlier = await viking.getSessionState(id);
  if (earlier && isArchived(earlier) > 0 && isArchived(earlier) === listMessages().reduce((count) => count + 1, 0))
    return;
  if (earlier) await viking.deleteSession(id);
  if (listMessages().next().done) return;
  await viking.createSession(id);
  let sent = 0;
  for (const batch of splitIntoBatches(listMessages())) {
    sent += batch.length;
    if ((await viking.addMessages(id, batch)) !== sent) throw countUnexpectedMessages(id);
  }
  await viking.commitSession(id);
  const state = await viking.getSessionState(id);
  if (!state || isArchived(state) !== sent) throw countUnexpectedMessages(id);
}

const isArchived = (state: { total_message_count: number; message_count: number }) =>
  state.total_message_count - state.message_count;

const countUnexpectedMessages = (id: string) => new VikingError(`${id} holds other messages than were sent`);
