// The composition root: opens a session with every plugin that the user has configured.
import { openSession, type Session, type SessionOptions } from "@pilcrow/session";
import { loadPlugins } from "./load-plugins.ts";

export const createSession = (options: SessionOptions = {}): Promise<Session> => openSession(options, loadPlugins);
