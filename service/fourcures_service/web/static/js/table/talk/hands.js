/** Who can see a hand, in a game where hands start out private. */

import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/words.js";
import { button } from "../buttons.js";
import { bySuit } from "../cards.js";
import { finalNote } from "../finality.js";
import { phrase } from "../naming.js";
import { mayTalk, utter } from "./voice.js";

/** @import { Seat, View } from "../../types.js" */
/** @import { Table } from "../table.js" */

/** @param {View} view @param {number} seat */
function wasShown({ options, seats, status }, seat) {
  return status === "playing" && options.hands === "private" && seats[seat].hand_open;
}

/** @param {View} view @param {number} seat */
export function publicTag(view, seat) {
  const title = t("hand_public_note");
  return wasShown(view, seat) && h("span.tag.public", { title }, t("hand_public"));
}

/** A private hand: the cards that everybody knows of, and how many more.
 * @param {Seat} seat @param {(card: string) => Element} shown */
export function hiddenHand({ known = [], hand_size }, shown) {
  const count = hand_size - known.length;
  const rest = h("span.tag", null, icon("lock"), t("hidden_cards", { count }));
  return [bySuit(known).map(shown), (count > 0 || !known.length) && rest];
}

/** Under one's own hand: that it is public, or the offer to make it so. @param {Table} table */
export function handNote(table) {
  const view = table.game.latest;
  if (view.you === null) return null;
  if (wasShown(view, view.you)) return h("small", { "data-key": "public" }, t("own_hand_public"));
  return [
    view.exposed?.map((seen) =>
      h("small.exposed", null, icon("eye"), " ", phrase(view, "exposed", seen)),
    ),
    !view.seats[view.you].hand_open && mayTalk(view) && offerToShow(table, view),
  ];
}

/** @param {Table} table @param {View} view */
function offerToShow(table, view) {
  const label = [t("option.show_hand"), finalNote(t("final_mark"))];
  const helped = view.seats.some(({ bot }) => bot);
  return h(
    "div.hand-note",
    { "data-key": "private" },
    button("show-my-hand", () => utter(table, { type: "show_hand" }), label, { class: "small" }),
    h("small", null, t(helped ? "option.show_hand.note" : "hand_public_note")),
  );
}
