/** Treating a city other than one's own. */

import { h } from "../../lib/dom.js";
import { shape } from "../../lib/icons.js";
import { nameOf } from "../../lib/words.js";
import { actionButton } from "../buttons.js";
import { commandName } from "../naming.js";
import { distinct, matching } from "../picking.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table @param {string} [only] a city */
export function treatingNextDoor(table, only) {
  const nearby = matching(table.legal, { type: "treat" }).filter(
    ({ city }) => city && (!only || city === only),
  );
  return distinct(nearby, ["type", "color", "city"]).map((pick) => {
    const [color, city] = [`${pick.color}`, `${pick.city}`];
    const words = [commandName("treat"), " ", shape(color), " ", nameOf(only ? color : city)];
    return actionButton(table, pick, words, { title: nameOf(color) });
  });
}

/** On that city's card. @param {Table} table @param {string} city */
export function treatingHere(table, city) {
  const buttons = treatingNextDoor(table, city);
  return buttons.length > 0 && h("div.row", null, buttons);
}
