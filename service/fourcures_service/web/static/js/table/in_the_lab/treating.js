/** Treating a city other than one's own, and treating that costs more than an action. */

import { h } from "../../lib/dom.js";
import { icon, shape } from "../../lib/icons.js";
import { nameOf, t } from "../../lib/words.js";
import { button } from "../buttons.js";
import { finalMark } from "../finality.js";
import { commandName } from "../naming.js";
import { distinct, matching } from "../picking.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table @param {import("../../types.js").Command} treat */
export function extraCost({ view, dryRuns }, treat) {
  const events = treat.color === view.virulent?.strain ? dryRuns.known([treat])?.events : [];
  const left = events?.findLast(({ type }) => type === "action_spent")?.actions_left;
  const count = view.actions_left - (left ?? view.actions_left);
  return count > 1 && h("span.tag.bad", null, t("actions", { count }));
}

/** @param {Table} table @param {string} [only] a city */
export function treatingNextDoor(table, only) {
  const nearby = matching(table.legal, { type: "treat" }).filter(
    ({ city }) => city && (!only || city === only),
  );
  return distinct(nearby, ["type", "color", "city"]).map((pick) => {
    const [color, city] = [`${pick.color}`, `${pick.city}`];
    const commands = matching(nearby, pick);
    const words = [commandName("treat"), " ", shape(color), " ", nameOf(only ? color : city)];
    const mark = commands.length === 1 && finalMark(table, commands);
    const label = [icon("treat"), h("span", null, words), extraCost(table, commands[0]), mark];
    return button(`treat-${color}-${city}`, () => table.pick(pick), label, {
      title: nameOf(color),
    });
  });
}

/** On that city's card. @param {Table} table @param {string} city */
export function treatingHere(table, city) {
  const buttons = treatingNextDoor(table, city);
  return buttons.length > 0 && h("div.row", null, buttons);
}
