import { once } from "node:events";
import { createInterface } from "node:readline";
import { stripControlSequences } from "@pilcrow/core";
import type { SignInPrompt } from "@pilcrow/providers";
import { openBrowser } from "../open-browser.ts";

/** Prints to stderr and reads stdin. After EOF, only the browser's callback can complete the sign-in. */
export const stdioSignInPrompt: SignInPrompt = {
  showAuthorizationUrl(url) {
    process.stderr.write(`Open this URL to sign in:\n\n${stripControlSequences(url)}\n\n`);
    openBrowser(url);
  },
  async readRedirectUrl(signal) {
    process.stderr.write("If the browser is on another machine, paste the URL of the page that fails to load:\n");
    const lineReader = createInterface({ input: process.stdin, output: process.stderr });
    lineReader.on("SIGINT", () => {
      lineReader.close();
      process.exit(130);
    });
    try {
      const [line] = await once(lineReader, "line", { signal });
      return line.trim();
    } finally {
      lineReader.close();
    }
  },
};
