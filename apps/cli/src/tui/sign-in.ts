import { PilcrowError } from "@pilcrow/core";
import type { SignInMethod } from "@pilcrow/providers";
import type { Workspace } from "@pilcrow/session";
import { openBrowser } from "../open-browser.ts";
import { showTextDialog } from "./dialogs/text-dialog.ts";
import type { Display } from "./display.ts";
import { sanitizeText } from "./lines.ts";

/** Runs a browser sign-in. Returns the provider's id, or undefined if the user cancels. */
export async function signInWithBrowser(
  display: Display,
  { models }: Workspace,
  { provider, label }: SignInMethod,
): Promise<string | undefined> {
  let isCancelled = false;
  async function readRedirectUrl(signal: AbortSignal): Promise<string> {
    const text =
      "Open the URL above. If the browser is on another machine, paste the URL of the page that fails to load.";
    const redirectUrl = await showTextDialog(display, { title: label, text, signal });
    if (redirectUrl !== undefined) return redirectUrl;
    isCancelled = !signal.aborted;
    throw new PilcrowError("The sign-in was cancelled or has timed out.");
  }
  function showAuthorizationUrl(url: string): void {
    // One row, which the terminal wraps, so that it can be copied without line breaks.
    display.appendRows(["", sanitizeText(url)]);
    openBrowser(url);
  }
  try {
    await models.signIn(provider, { showAuthorizationUrl, readRedirectUrl });
    return provider;
  } catch (error) {
    if (isCancelled) return undefined;
    throw error;
  }
}
