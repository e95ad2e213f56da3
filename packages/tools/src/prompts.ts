import { DEFAULT_TIMEOUT_SECONDS } from "./limits.ts";

/** Tool descriptions. They are sent in every request, so keep them short. */
export const DESCRIPTIONS = {
  read: "Read a text file or an image (png, jpeg, gif, webp). Long files come in pages: offset is the first line (from 1), limit the number of lines.",
  write: "Create a file and its directories, or replace a file that you have read. To change part of a file, use edit.",
  edit: "Replace text in one file. Each oldText must occur exactly once (unless replaceAll) in the file as it is before the call, and none may overlap. All edits apply or none does. Put the check in the same reply.",
  bash: `Run a command in a fresh shell in cwd (default: the working directory), with no stdin. Returns stdout and stderr. timeout is in seconds (default ${DEFAULT_TIMEOUT_SECONDS}). Start servers with background. Set unconfined only after a sandbox denial.`,
  process:
    "Manage background commands. read returns new output; wait blocks until it matches the regex pattern, or until exit.",
  grep: "Search file contents by regex (plain text if literal). Returns path:line:text. glob narrows the files; context adds lines around each match. Skips gitignored files.",
  find: "Find files by glob, such as *.ts (any depth) or src/**/*.json. Skips gitignored files.",
  ls: "List a directory. Directories end in /. Skips gitignored entries.",
} as const;

export const INVALID_UTF8_NOTICE =
  "\ufffd marks bytes that are not valid UTF-8. The text may use another encoding: convert it with iconv.";
