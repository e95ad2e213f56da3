import { spawn } from "node:child_process";

/** Opens `url` if this is a desktop session. The caller also prints it, so a failure is ignored. */
export function openBrowser(url: string): void {
  const { SSH_CONNECTION, DISPLAY, WAYLAND_DISPLAY } = process.env;
  const isMacOs = process.platform === "darwin";
  if (SSH_CONNECTION || !process.stderr.isTTY || !(isMacOs || DISPLAY || WAYLAND_DISPLAY)) return;
  spawn(isMacOs ? "open" : "xdg-open", [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
