// Reads an image from the system clipboard, with the platform's own program.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { PilcrowError } from "@pilcrow/core";

const TIMEOUT_MS = 5000;
const MAX_OUTPUT_BYTES = 128 * 1024 * 1024;
const PNG_SIGNATURE = "89504e47";
const POWERSHELL_SCRIPT =
  "$image = Get-Clipboard -Format Image; $stream = New-Object IO.MemoryStream; " +
  "$image.Save($stream, [Drawing.Imaging.ImageFormat]::Png); [Convert]::ToBase64String($stream.ToArray())";

interface ClipboardReader {
  isApplicable: unknown;
  command: [program: string, ...args: string[]];
  decodeOutput?(output: string): Buffer;
}

const listReaders = (env: NodeJS.ProcessEnv): ClipboardReader[] => [
  { isApplicable: env.WAYLAND_DISPLAY, command: ["wl-paste", "--type", "image/png"] },
  { isApplicable: env.DISPLAY, command: ["xclip", "-selection", "clipboard", "-target", "image/png", "-out"] },
  {
    isApplicable: process.platform === "darwin",
    command: ["osascript", "-e", "the clipboard as «class PNGf»"],
    decodeOutput: (output) => Buffer.from(/PNGf([\dA-F]+)/.exec(output)?.[1] ?? "", "hex"),
  },
  {
    isApplicable: env.WSL_DISTRO_NAME,
    command: ["powershell.exe", "-NoProfile", "-STA", "-Command", POWERSHELL_SCRIPT],
    decodeOutput: (output) => Buffer.from(output, "base64"),
  },
];

let imageDirectory: string | undefined;
let imageCount = 0;

/** Saves the clipboard's image to a file that is deleted when the process exits, and returns its path. */
export async function saveClipboardImage(): Promise<string> {
  const readers = listReaders(process.env).filter(({ isApplicable }) => isApplicable);
  if (readers.length === 0)
    throw new PilcrowError("There is no clipboard here: DISPLAY and WAYLAND_DISPLAY are not set.");
  const missingPrograms: string[] = [];
  for (const {
    command: [program, ...args],
    decodeOutput,
  } of readers) {
    const options = { encoding: "buffer", timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES } as const;
    const result = await promisify(execFile)(program, args, options).catch((error) => {
      if (error.code === "ENOENT") missingPrograms.push(program);
    });
    const bytes = result && (decodeOutput?.(result.stdout.toString()) ?? result.stdout);
    if (bytes && bytes.toString("hex", 0, 4) === PNG_SIGNATURE) return writeTemporaryImage(bytes);
  }
  throw new PilcrowError(
    missingPrograms.length === readers.length
      ? `To paste an image, install ${missingPrograms.join(" or ")}.`
      : "The clipboard has no PNG image.",
  );
}

function writeTemporaryImage(bytes: Buffer): string {
  if (!imageDirectory) {
    const directory = mkdtempSync(path.join(tmpdir(), "pilcrow-"));
    process.on("exit", () => rmSync(directory, { recursive: true, force: true }));
    imageDirectory = directory;
  }
  const file = path.join(imageDirectory, `clipboard-${++imageCount}.png`);
  writeFileSync(file, bytes);
  return file;
}
