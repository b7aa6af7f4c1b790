/** A competition's invitation. The service gives it once, so its host's browser remembers it. */

import { h } from "../../lib/dom.js";
import { recall, remember } from "../../lib/memory.js";
import { notify } from "../../lib/notices.js";
import { isLocal, rooted } from "../../lib/root.js";
import { t } from "../../lib/words.js";

/** @returns {Record<string, string>} by competition */
const invitations = () => recall("invitations", {});

/** @param {string} id @param {string} invitation */
export const keepInvitation = (id, invitation) =>
  remember("invitations", { ...invitations(), [id]: invitation });

/** Whether this browser made the competition, or has the operator's key. @param {string} id */
export const isHost = (id) => id in invitations() || Boolean(recall("operator_key", ""));

/** How to enter; with the invitation itself for the host alone. @param {string} id */
export function howToEnter(id) {
  const invitation = invitations()[id];
  const flags = `--name NAME --bot my_bot.py:MyBot --invitation ${invitation ?? "INVITATION"}`;
  const command = `fourcures connect ${location.origin}${rooted("")} ${flags}`;
  const onclick = async () => {
    getSelection()?.selectAllChildren(/** @type {Node} */ (document.getElementById("command")));
    // On plain HTTP there is no clipboard, and the selection is left for the reader to copy.
    await navigator.clipboard?.writeText(command).then(() => notify(t("command_copied")), String);
  };
  return h(
    "section.stack.shelf",
    { "data-key": "enter" },
    h("h2", null, t("how_to_enter")),
    h("p", null, t(invitation ? "how_to_enter.host" : "how_to_enter.guest")),
    h("code.command", { id: "command" }, command),
    isLocal() && h("small", null, t("invitation_local")),
    invitation && h("button", { onclick, "data-key": "copy" }, t("copy")),
  );
}
