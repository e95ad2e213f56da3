import { printWarning } from "../exit.ts";
import type { Reporter } from "../headless/reporter.ts";
import { PiEventStream } from "./event-stream.ts";
import { printRecord } from "./messages.ts";

const PI_SESSION_VERSION = 3;

/** Returns the reporter of `--mode pi-json`. */
export function createPiJsonReporter(): Reporter {
  let eventStream: PiEventStream | undefined;
  return {
    reportSession(session) {
      const { id, createdAt } = session.log.info;
      const timestamp = new Date(createdAt).toISOString();
      printRecord({ type: "session", version: PI_SESSION_VERSION, id, timestamp, cwd: session.workspace.cwd });
      eventStream = new PiEventStream(session);
    },
    reportEvent(event) {
      if (event.type === "warning") printWarning(event.message);
      else eventStream?.handleEvent(event);
    },
    reportAnswer: () => eventStream?.settle(),
    reportResult({ error }) {
      eventStream?.settle();
      if (error) printWarning(error);
    },
  };
}
