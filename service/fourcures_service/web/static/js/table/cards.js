/** Cards: large in one's own hand, small everywhere else. */

import { colors } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { shape } from "../lib/icons.js";
import { helpOn, nameOf, t } from "../lib/words.js";
import { cities, isCity } from "../map/board.js";
import { cubeCounts } from "../map/pieces.js";
import { emblem } from "./naming.js";
import { CITY_FIELDS, matching } from "./picking.js";
import { CARD_COLORS } from "./refinements.js";

/** @import { Table } from "./table.js" */

/** @param {string} card */
export const suit = (card) => cities[card]?.color ?? CARD_COLORS[card] ?? "event";

/** @param {string[]} cards */
export function bySuit(cards) {
  const suits = [...colors(), "event"];
  return [...cards].sort((a, b) => suits.indexOf(suit(a)) - suits.indexOf(suit(b)));
}

/** @param {string} card */
export function chip(card) {
  return h(`span.chip.${suit(card)}`, { title: helpOn(card) || null }, emblem(card), nameOf(card));
}

/** @param {string} card @param {() => unknown} onclick @param {import("../lib/dom.js").Props} props */
export function cardButton(card, onclick, props) {
  const all = { type: "button", "data-key": card, title: helpOn(card) || null, onclick, ...props };
  return h(`button.${suit(card)}`, all, emblem(card), h("span", null, nameOf(card)));
}

/** @param {string} color @param {string} text */
export const colorChip = (color, text) => h(`span.chip.${color}`, null, shape(color), text);

/** @param {Record<string, number>} [cubes] by color */
export const cubeChips = (cubes) =>
  cubeCounts(cubes).map(([color, text]) => colorChip(color, text));

/** @param {Table} table */
export function hand(table) {
  const { you, seats } = table.view;
  if (you === null || !seats[you].hand) return null;
  const { hand, stored } = seats[you];
  return h(
    "div.hand",
    { "data-key": "hand", role: "group", "aria-label": t("your_hand") },
    bySuit(hand).map((card) => largeCard(table, card, false)),
    stored && largeCard(table, stored, true),
    !hand.length && !stored && h("p.muted", null, t("no_cards")),
  );
}

/** @param {Table} table @param {string} card @param {boolean} stored */
export function largeCard(table, card, stored) {
  const { pick, cards, city, signal } = table.choice;
  const { question, candidates, legal } = table;
  const chosen =
    (cards.includes(card) && pick?.type === "cure" && !question) || signal?.cards?.includes(card);
  const picked = chosen || [pick?.card, pick?.type, city].includes(card);
  const wanted = pick
    ? (!question && candidates.some((command) => command.cards?.includes(card))) ||
      (question && !CITY_FIELDS.includes(question.field) && question.values.includes(card))
    : matching(legal, { type: "discard", card }).length > 0;
  return h(
    `button.card.${suit(card)}`,
    {
      class: [wanted && "wanted", pick && !wanted && !picked && "idle"],
      "data-key": card,
      "aria-pressed": picked,
      title: helpOn(card) || null,
      onclick: () => table.clickCard(card),
    },
    h("span.band", null, emblem(card), !isCity(card) && t(stored ? "stored" : "event")),
    h("span.title", null, nameOf(card)),
  );
}
