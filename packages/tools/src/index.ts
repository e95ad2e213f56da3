export { createTools, type Toolbox } from "./create-tools.ts";
export { writeFileAtomically } from "./files/atomic-write.ts";
export { convertToUtf8 } from "./files/encoding.ts";
export { downscaleImage, readImage, toImage } from "./files/image.ts";
export { isNotebookPath, omitBase64 } from "./files/notebook.ts";
export { REDACTED_KEY } from "./files/redacted.ts";
export { getGitStatus } from "./git-status.ts";
export {
  abbreviateHome,
  findRepositoryRoot,
  isWithin,
  resolveFilePath,
  resolvePath,
  resolveRealPath,
} from "./paths.ts";
export { AccessPolicy } from "./permissions/access-policy.ts";
export type { ApprovalRequest } from "./permissions/approval.ts";
export { createNetworkCheck, type NetworkCheck } from "./permissions/network-check.ts";
export {
  createPermissionCheck,
  PERMISSION_MODES,
  type PermissionCheckOptions,
  type PermissionMode,
} from "./permissions/permission-check.ts";
export { RESTRICTION_PATTERN, type Restrictions, RULE_EXAMPLES, RULE_PATTERN } from "./permissions/rules.ts";
export { signalGroup } from "./process-group.ts";
export { BackgroundProcess } from "./processes/background-process.ts";
export { abbreviateCommand, getProcessKey, PROCESS_KEY_PREFIX, ProcessTable } from "./processes/process-table.ts";
export { INVALID_UTF8_NOTICE } from "./prompts.ts";
export { type Confinement, Sandbox } from "./sandbox/sandbox.ts";
