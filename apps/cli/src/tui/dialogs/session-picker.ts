import { formatLocalTime, PilcrowError } from "@pilcrow/core";
import type { Workspace } from "@pilcrow/session";
import { abbreviateHome } from "@pilcrow/tools";
import type { Display } from "../display.ts";
import { showChoiceDialog } from "./choice-dialog.ts";
import { MAX_LISTED_OPTIONS } from "./list.ts";

/** Returns the id of the session that the user selects. Sessions of the current project are listed first. */
export function pickSession(display: Display, workspace: Workspace, excludedId?: string): Promise<string | undefined> {
  const { cwd } = workspace;
  const projectSessions = workspace.store().list({ cwd, limit: MAX_LISTED_OPTIONS });
  const otherSessions = workspace
    .store()
    .list({ limit: MAX_LISTED_OPTIONS })
    .filter((info) => info.cwd !== cwd);
  const options = [...projectSessions, ...otherSessions]
    .filter(({ id }) => id !== excludedId)
    .map(({ id, name, title, updatedAt, cwd: directory }) => ({
      value: id,
      label: name ? `${name}: ${title}` : title,
      detail: [formatLocalTime(updatedAt), ...(directory === cwd ? [] : [abbreviateHome(directory)]), id].join(" · "),
    }));
  if (!options.length) throw new PilcrowError("There is no earlier session to continue.");
  return showChoiceDialog(display, { title: "Continue a session", options });
}
