/** Above the map: whatever changes the rules for now. */

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { button } from "./buttons.js";
import { SLOTS } from "./refinements.js";
import { tell } from "./refusals.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export const effects = (table) =>
  table.view.turn ? SLOTS.inForce.flatMap((list) => list(table)).filter((effect) => !!effect) : [];

/** @param {Table} table */
export function inForce(table) {
  return effects(table).map(
    ({ key, name, brief, meaning, tone = "event", symbol = icon("event") }) => {
      const words = h(
        "span",
        null,
        h("b", null, name),
        brief && h("span.wide-only", null, " ", brief),
      );
      return button(key, () => tell(meaning), [symbol, words], { class: tone, title: meaning });
    },
  );
}
