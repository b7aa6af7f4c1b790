/** Whether this person may talk at the table, and the talk that takes one click. */

import { roleNamed } from "../../lib/catalogue.js";
import { icon } from "../../lib/icons.js";
import { button } from "../buttons.js";
import { commandName } from "../naming.js";

/** @import { Command, View } from "../../types.js" */
/** @import { Table } from "../table.js" */

/** @param {View} view */
export const isSilent = (view) => view.options.talk === "none";

/** Whether a seat is on the team's side. A challenge's own role plays against it.
 * @param {View} view @param {number} seat */
export const isOnTeam = (view, seat) => !roleNamed(view.seats[seat].role)?.challenge;

/** @param {View} view the latest */
export function mayTalk(view) {
  const { you, status, seats } = view;
  if (you === null || status !== "playing" || isSilent(view)) return false;
  return !seats[you].bot && isOnTeam(view, you);
}

/** How bots agree on their plans, which asks nothing of a person.
 * @param {View} view @param {number} seat @param {import("../../types.js").Signal} signal */
export function isAmongBots({ seats }, seat, { kind, teammate = seat }) {
  return ["listening", "plan"].includes(kind) && !!seats[seat].bot && !!seats[teammate].bot;
}

/** Talk is meant however the game has moved on. @param {Table} table @param {Command} command */
export function utter(table, command) {
  return table.act(() => table.game.change("POST", "/commands", command));
}

/** @param {Table} table */
export function withdrawButton(table) {
  const view = table.game.latest;
  if (!mayTalk(view) || view.proposal?.seat !== view.you) return null;
  const label = [icon("undo"), commandName("withdraw")];
  return button("withdraw", () => utter(table, { type: "withdraw" }), label);
}
