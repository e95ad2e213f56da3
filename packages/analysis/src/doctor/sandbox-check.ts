import { Approvals, type Workspace } from "@pilcrow/session";
import type { Finding } from "./budget-checks.ts";

const MECHANISM = process.platform === "darwin" ? "Seatbelt" : "Landlock and seccomp";

/** Starts a sandbox, and reports what it enforces. */
export async function checkSandbox(workspace: Workspace): Promise<Finding> {
  const { sandbox, rules } = new Approvals(workspace, {});
  const status = await sandbox.getStatus({ useCache: false });
  const topic = "sandbox";
  if (status.state === "disabled") {
    const message = "It is off, so commands run with all your rights.";
    return { level: "warning", topic, message, fix: 'Remove "sandbox": false from settings.json.' };
  }
  if (status.state === "unavailable") {
    const fix = "The terminal asks before each command, and a headless run needs --no-sandbox.";
    return { level: "warning", topic, message: `Nothing is enforced: ${status.reason}.`, fix };
  }
  const { projectRoots } = await sandbox.policy.getWriteScope(false);
  const writablePaths = [...projectRoots, ...sandbox.policy.tempDirectories].join(", ");
  const hosts = ["loopback", ...rules.filter((rule) => rule.startsWith("net:"))].join(", ");
  const message =
    `Commands are confined by ${MECHANISM}. Writable: ${writablePaths} and package caches, except git's hooks and ` +
    `configuration. Unreadable: credentials and the session store. Network: ${hosts}.`;
  if (await sandbox.isPreloadLibraryMissing()) {
    const limits = "They cannot list network interfaces.";
    return { level: "warning", topic, message: `${message} ${limits}`, fix: "Install a C compiler as cc." };
  }
  return { level: "ok", topic, message };
}
