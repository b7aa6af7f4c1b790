/** Treating a city other than one's own. */

import { h } from "../../lib/dom.js";
import { icon, shape } from "../../lib/icons.js";
import { nameOf } from "../../lib/words.js";
import { button } from "../buttons.js";
import { costTag, finalMark } from "../finality.js";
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
    const commands = matching(nearby, pick);
    const words = [commandName("treat"), " ", shape(color), " ", nameOf(only ? color : city)];
    const mark = commands.length === 1 && finalMark(table, commands[0]);
    const label = [icon("treat"), h("span", null, words), costTag(table, commands[0]), mark];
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
