/** Putting the forecast's cards in order. */

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { nameOf, t } from "../lib/words.js";
import { button } from "./buttons.js";
import { chip, suit } from "./cards.js";
import { emblem } from "./naming.js";

/** @import { Table } from "./table.js" */

/** The forecast cards: its holder drags them, or moves them with their buttons.
 * @param {Table} table */
export function forecastControls(table) {
  const order = table.choice.order ?? table.view.forecast ?? [];
  if (!table.deciding) return order.map(chip);
  /** @param {string} city @param {number} place */
  const move = (city, place) => {
    if (!order.includes(city) || place < 0 || place >= order.length) return;
    const others = order.filter((other) => other !== city);
    table.choose({ order: [...others.slice(0, place), city, ...others.slice(place)] });
  };
  /** @param {string} city @param {number} place @param {"earlier" | "later"} way */
  const nudge = (city, place, way) =>
    button(`${way}-${city}`, () => move(city, place), icon(way === "earlier" ? "left" : "right"), {
      class: "quiet small",
      "aria-label": t(way, { city: nameOf(city) }),
      "aria-disabled": place < 0 || place >= order.length,
    });
  const cards = order.map((city, place) =>
    h(
      `li.${suit(city)}`,
      {
        draggable: "true",
        ondragstart: (/** @type {DragEvent} */ drag) => drag.dataTransfer?.setData("text", city),
        ondragover: (/** @type {DragEvent} */ drag) => drag.preventDefault(),
        ondrop: (/** @type {DragEvent} */ drag) => {
          drag.preventDefault();
          move(drag.dataTransfer?.getData("text") ?? "", place);
        },
      },
      nudge(city, place - 1, "earlier"),
      h("span.place", null, `${place + 1}. `, emblem(city), nameOf(city)),
      nudge(city, place + 1, "later"),
    ),
  );
  const type = table.legal.find((command) => command.order)?.type ?? "arrange";
  const send = () => table.send({ type, order });
  return [
    h("ol.forecast", null, cards),
    button("arrange", send, t("confirm"), { class: "primary" }),
  ];
}
