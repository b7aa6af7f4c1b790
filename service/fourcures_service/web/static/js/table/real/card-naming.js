/** Saying which real card was turned up: the likely ones, a color's, or a few letters. */

import { colors } from "../../lib/catalogue.js";
import { h } from "../../lib/dom.js";
import { filled, language, nameOf, t, template } from "../../lib/words.js";
import { cities, isCity } from "../../map/board.js";
import { button } from "../buttons.js";
import { cardButton, chip, suit } from "../cards.js";
import { emblem, penFor } from "../naming.js";
import { written } from "../narration.js";

/** @import { FieldEvent } from "../../lib/forms.js" */
/** @import { Awaited, View } from "../../types.js" */
/** @import { Prompt } from "../questions.js" */
/** @import { Table } from "../table.js" */

/** With more expected cards than this, a color is chosen first. */
const MOST_LISTED = 15;
const LIKELIHOODS = /** @type {const} */ (["expected", "unexpected", "impossible"]);

/** The cards that are offered at once. @param {Awaited} awaited */
export const likely = ({ expected }) =>
  expected.length > MOST_LISTED ? expected.filter((card) => card === "epidemic") : expected;

/** @param {Table} table @param {Awaited} awaited @returns {Prompt} */
export function namingPrompt(table, awaited) {
  const { view } = table;
  const { purpose, seat, named } = awaited;
  const { letters, suit: chosen } = table.choice;
  const cards = candidates(view, awaited);
  const shown = cards.filter((card) => {
    if (letters.trim()) return fits(card, letters);
    return chosen ? suit(card) === chosen : likely(awaited).includes(card);
  });
  /** @param {string} card */
  const name = (card) => table.send({ type: "reveal", card });
  const suits = [...colors(), "event"].flatMap(
    (own) =>
      cards.find((card) => suit(card) === own && (isCity(card) || likelihood(awaited, card) < 2)) ??
      [],
  );
  const soFar = named.filter((card) => card.purpose === purpose && card.seat === seat);
  const search = h("input.grow", {
    "data-key": "letters",
    name: "letters",
    value: letters,
    autocomplete: "off",
    placeholder: t("naming.letters"),
    "aria-label": t("naming.letters"),
    oninput: (/** @type {FieldEvent} */ { target }) =>
      table.choose({ letters: target.value, suit: null }),
    onkeydown: (/** @type {KeyboardEvent} */ { key, isComposing }) => {
      if (key === "Enter" && !isComposing && letters.trim() && shown[0]) void name(shown[0]);
    },
  });
  return {
    title: filled(template("reveals", purpose) ?? purpose, (parameter) =>
      written(parameter, Reflect.get(awaited, parameter), penFor(view)),
    ),
    note: purpose !== "first_infection" && soFar.map(({ card }) => [chip(card), " "]),
    controls: [
      h(
        "div.card-grid",
        null,
        shown.map((card) =>
          cardButton(card, () => name(card), { class: LIKELIHOODS[likelihood(awaited, card)] }),
        ),
      ),
      h("small", { hidden: shown.length > 0 }, t(letters.trim() ? "naming.none" : "naming.how")),
      // Last, so that they stay under the thumb as the cards come and go.
      h(
        "div.row.suits",
        { "data-key": "suits" },
        suits.length > 1 && suits.map((card) => suitButton(table, card)),
        search,
      ),
    ],
  };
}

/** @param {Table} table @param {string} card any of the suit */
function suitButton(table, card) {
  const own = suit(card);
  const pressed = table.choice.suit === own;
  const choose = () => table.choose({ suit: pressed ? null : own, letters: "" });
  return button(`suit-${own}`, choose, emblem(card), {
    class: ["square", own],
    "aria-pressed": pressed,
    "aria-label": own === "event" ? t("event") : nameOf(own),
  });
}

/** @param {Awaited} awaited @param {string} card @returns {number} an index of LIKELIHOODS */
const likelihood = ({ expected, unexpected }, card) =>
  expected.includes(card) ? 0 : unexpected.includes(card) ? 1 : 2;

/** The likeliest first. Those that cannot come are there too, so that the service can say why.
 * @param {View} view @param {Awaited} awaited */
function candidates({ options }, awaited) {
  const possible = [...awaited.expected, ...awaited.unexpected];
  const others = [...Object.keys(cities), ...options.event_cards, "epidemic"];
  return [...new Set([...possible, ...(possible.some(isCity) ? others : [])])].sort(
    (a, b) =>
      likelihood(awaited, a) - likelihood(awaited, b) ||
      Number(b === "epidemic") - Number(a === "epidemic") ||
      nameOf(a).localeCompare(nameOf(b), language),
  );
}

/** Whether a word of its name starts so. The box may be in English, so that name counts too.
 * @param {string} card @param {string} letters */
const fits = (card, letters) => plain(`${nameOf(card)} ${card}`).includes(plain(letters));

/** Without case or accents, hiragana as katakana, and a space before each word.
 * @param {string} text */
const plain = (text) =>
  ` ${text.trim()}`
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60))
    .replace(/[^\p{L}\p{N}]+/gu, " ");
