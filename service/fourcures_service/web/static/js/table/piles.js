/** The two discard piles. */

import { h, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { button } from "./buttons.js";
import { chip } from "./cards.js";

/** @import { Table } from "./table.js" */

export class Piles {
  content = h("div.stack.piles", { tabindex: 0 });

  /** @param {Table} table */
  draw(table) {
    const { view, question } = table;
    /** @param {string} card */
    const offered = (card) =>
      question?.field === "card" && question.values.includes(card)
        ? button(card, () => table.answer("card", card), chip(card), { class: "small" })
        : chip(card);
    update(
      this.content,
      pile("infection_discard", view.infection_discard, chip),
      pile("player_discard", view.player_discard, offered),
    );
  }
}

/** Newest first. @param {string} name @param {string[]} cards @param {(card: string) => Element} drawn */
function pile(name, cards, drawn) {
  const chips = cards.length ? [...cards].reverse().map(drawn) : h("small", null, t("no_cards"));
  return h(
    "section",
    null,
    h("h3", null, t(name), " ", h("small", null, cards.length)),
    h("div.chips", null, chips),
  );
}
