import { closeSync, fstatSync, mkdirSync, openSync, statfsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { getErrorCode } from "./failures.ts";

/** Linux `statfs` type numbers of NFS, SMB, CIFS, SMB2, AFS, Ceph, Lustre and GPFS. */
const NETWORK_FILE_SYSTEM_TYPES = [0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x5346414f, 0xc36400, 0xbd00bd0, 0x47504653];

/**
 * Creates `path` with mode 0600 if it is missing; SQLite gives its journal files the same mode. An existing file
 * is never opened here, since closing it would drop every lock that this process holds on it.
 */
export function createPrivateFile(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if (getErrorCode(error) !== "EEXIST") throw error;
  }
}

/** Returns the device and inode numbers of `file`, a path or a descriptor, or undefined if it is not accessible. */
export function getFileIdentity(file: string | number): string | undefined {
  try {
    const { dev, ino } =
      typeof file === "number" ? fstatSync(file, { bigint: true }) : statSync(file, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

export const isOnNetworkDisk = (path: string): boolean => NETWORK_FILE_SYSTEM_TYPES.includes(statfsSync(path).type);
