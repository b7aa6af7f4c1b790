/** The two discard piles. */

import { h, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { chip } from "./cards.js";

/** @import { Table } from "./table.js" */

export class Piles {
  content = h("div.stack.piles", { tabindex: 0 });

  /** @param {Table} table */
  draw({ view }) {
    update(
      this.content,
      pile("infection_discard", view.infection_discard),
      pile("player_discard", view.player_discard),
    );
  }
}

/** Newest first. @param {string} name @param {string[]} cards */
function pile(name, cards) {
  const chips = cards.length ? [...cards].reverse().map(chip) : h("small", null, t("no_cards"));
  return h(
    "section",
    null,
    h("h3", null, t(name), " ", h("small", null, cards.length)),
    h("div.chips", null, chips),
  );
}
