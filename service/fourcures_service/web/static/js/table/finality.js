/** Saying beforehand what a move costs, and that it cannot be undone. */

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t, template } from "../lib/words.js";
import { inActions } from "./picking.js";
import { isOnTeam } from "./talk/voice.js";

/** @import { Command } from "../types.js" */
/** @import { Table } from "./table.js" */

/** Null if Undo would take it back. The team's rival can undo nothing, and is told so once.
 * @param {Table} table @param {{why_final?: string | null}} [verdict] */
export const whyFinal = ({ view }, verdict) =>
  (isOnTeam(view, view.active) && verdict?.why_final) || null;

/** A padlock and a word, for a button. @param {Table} table @param {Command[]} actions */
export function finalMark(table, ...actions) {
  const why = whyFinal(table, table.dryRuns.known(...actions));
  return why && finalNote(t("final_mark"), why);
}

/** The same with its reason, where there is room. @param {string | null} [why] */
export const finalNote = (why = template("finality", "undo_not_an_action"), title = "") =>
  why && h("span.final-mark", { title: title || null }, icon("lock"), why);

/** For an action that costs other than one. @param {Table} table @param {Command} action */
export function costTag({ deciding, view, dryRuns }, action) {
  const count = deciding && inActions(view) ? (dryRuns.known(action)?.cost?.actions ?? 1) : 1;
  if (!count) return h("span.tag.good", null, t("free"));
  return count > 1 && h("span.tag.bad", null, t("actions", { count }));
}
