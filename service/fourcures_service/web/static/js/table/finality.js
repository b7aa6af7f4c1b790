/** Saying beforehand that a move cannot be undone. */

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t, template } from "../lib/words.js";
import { mayStayOpen } from "./picking.js";
import { isOnTeam } from "./talk/voice.js";

/** @import { Command } from "../types.js" */
/** @import { Table } from "./table.js" */

/** Why some actions would be final, or null if Undo would take them back.
 * @param {Table} table @param {Command[]} actions */
export function whyFinal({ view, dryRuns }, actions) {
  // The team's rival can undo nothing, and is told so once.
  if (!isOnTeam(view, view.active)) return null;
  if (actions.length >= view.actions_left && !mayStayOpen(view)) return t("final");
  const code = dryRuns.known(actions)?.final;
  return code ? (template("table", `final.${code}`) ?? t("no_undo")) : null;
}

/** A padlock and a word, for a button. @param {Table} table @param {Command[]} actions */
export function finalMark(table, actions) {
  const why = whyFinal(table, actions);
  return why && h("span.final-mark", { title: why }, icon("lock"), t("final_mark"));
}

/** The same with its reason, where there is room. @param {string | null} why */
export const finalNote = (why) => why && h("span.final-mark", null, icon("lock"), why);
