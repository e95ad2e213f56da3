import { getErrorMessage, PilcrowError } from "@pilcrow/core";

export const getErrorCode = (error: unknown): string =>
  error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : "";

export const isBusy = (error: unknown): boolean => /^SQLITE_(BUSY|PROTOCOL)/.test(getErrorCode(error));

/** Returns true if `error`, from `toStoreError`, may be caused by a full disk. SQLite reports some cases as I/O errors. */
export const isDiskFull = (error: unknown): boolean =>
  error instanceof PilcrowError && /^(SQLITE_(FULL|IOERR)|ENOSPC|EDQUOT)/.test(getErrorCode(error.cause));

export function createCorruptionError(path: string, detail: string): PilcrowError {
  return new PilcrowError(
    `The session store ${path} is corrupt (${detail}). Restore it from a backup, or move it aside to start a new one.`,
  );
}

/** Converts a SQLite or file system `error` for the store at `path` to a `PilcrowError`. Returns other errors unchanged. */
export function toStoreError(error: unknown, path: string): unknown {
  const code = getErrorCode(error);
  const detail = getErrorMessage(error);
  const createError = (message: string): PilcrowError => new PilcrowError(message, { cause: error });
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT)/.test(code)) {
    return createError(
      `The disk that holds ${path} is full. What was saved before is safe: free some space and resume.`,
    );
  }
  if (/^(SQLITE_(READONLY|CANTOPEN|PERM)|EACCES|EPERM|EROFS|ENOTDIR|EEXIST|ENOENT)/.test(code)) {
    return createError(
      `Cannot write the session store ${path} (${detail}). Set PILCROW_HOME to a writable directory, or use --no-session.`,
    );
  }
  if (/^(SQLITE_(CORRUPT|NOTADB)|ZSTD_)/.test(code)) return createCorruptionError(path, detail);
  if (code.startsWith("SQLITE_IOERR")) {
    return createError(`Cannot read or write ${path} (${code}). The disk may be full. What was saved before is safe.`);
  }
  if (isBusy(error))
    return createError(`Another process keeps the session store ${path} locked. Try again when it ends.`);
  return error;
}
