import type { PermissionMode } from "@pilcrow/tools";

const SANDBOXED_MODE_TEXTS: Record<PermissionMode, string> = {
  "read-only": "Commands run in a sandbox that can write only $TMPDIR.",
  ask: "Commands run in a sandbox that can write the workspace and $TMPDIR. Irreversible ones ask the user.",
  auto: "Commands run in a sandbox that can write the workspace and $TMPDIR.",
};
const UNSANDBOXED_MODE_TEXTS: Record<PermissionMode, string> = {
  "read-only": "You cannot change files or run commands.",
  ask: "Commands ask the user.",
  auto: "Commands have no sandbox.",
};

export const describePermissionMode = (mode: PermissionMode, isSandboxed: boolean): string =>
  `Permission mode: ${mode}. ${(isSandboxed ? SANDBOXED_MODE_TEXTS : UNSANDBOXED_MODE_TEXTS)[mode]}`;
