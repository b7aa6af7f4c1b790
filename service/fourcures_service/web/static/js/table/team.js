/** The team: each seat's role and what it does, where it stands and what it holds. */

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { pawn } from "../lib/pawns.js";
import { helpOn, nameOf, t } from "../lib/words.js";
import { button } from "./buttons.js";
import { bySuit, chip } from "./cards.js";
import { seatName, secrecyNote } from "./naming.js";
import { SLOTS } from "./refinements.js";
import { hiddenHand, publicTag } from "./talk/hands.js";
import { cardToAskFor, signalTo, standingSignals } from "./talk/signalling.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function team(table) {
  const { view } = table;
  if (view.status === "lobby") return null;
  return h(
    "ul",
    null,
    view.seats.map((_, index) => member(table, index)),
  );
}

/** @param {Table} table @param {number} index */
function member(table, index) {
  const { view, playback } = table;
  const { role, city, bot, open, held } = view.seats[index];
  const name = seatName(view, index);
  const waited = playback.current && !view.reveal && view.waiting_for.includes(index);
  return h(
    "li.member",
    { class: index === view.active && view.status === "playing" && view.turn > 0 && "active" },
    pawn(role),
    h(
      "div.row.heading",
      null,
      h("h3", null, h("bdi", null, name)),
      index === view.you && h("span.tag.good", null, t("you")),
      open && h("span.tag.bad", null, t("open")),
      held && h("span.tag", null, t("held")),
      waited &&
        h("span.deciding", { role: "img", "aria-label": t("deciding"), title: t("deciding") }),
      signalTo(table, index),
      city &&
        button(`at-${index}`, () => table.choose({ city, pick: null }), nameOf(city), {
          class: "quiet small whereabouts",
        }),
    ),
    h(
      "small",
      null,
      bot && [h("b", null, icon("bot"), " ", h("bdi", null, bot)), " · "],
      name !== nameOf(role) && [h("b", null, nameOf(role)), " · "],
      helpOn(role),
      !playback.ended && index !== view.you && [" ", secrecyNote(view, index)],
    ),
    (index !== view.you || playback.ended || table.game.isReal) && holdings(table, index),
    SLOTS.member.map((part) => part(table, index)),
    standingSignals(view, index),
  );
}

/** @param {Table} table @param {number} seat */
function holdings(table, seat) {
  const { view } = table;
  const shown = (/** @type {string} */ card) => cardToAskFor(table, seat, card);
  const { hand, stored } = view.seats[seat];
  return h(
    "div.chips",
    null,
    hand ? bySuit(hand).map(shown) : hiddenHand(view.seats[seat], shown),
    stored && h("span.stored", null, h("small", null, t("stored"), " "), chip(stored)),
    publicTag(view, seat),
  );
}
