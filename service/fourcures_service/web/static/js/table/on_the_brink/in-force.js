/** The effects in force, and the infection cards that are known to come next. */

import { h } from "../../lib/dom.js";
import { icon, shape } from "../../lib/icons.js";
import { comma, helpOn, nameOf, t, template } from "../../lib/words.js";
import { cities } from "../../map/board.js";
import { layersOf } from "../../map/odds.js";
import { penFor, place, seatName } from "../naming.js";
import { SLOTS } from "../refinements.js";
import { reason } from "../refusals.js";

/** @import { View } from "../../types.js" */
/** @import { Effect } from "../refinements.js" */
/** @import { Table } from "../table.js" */

/** These strike once, and leave nothing in force. */
const IMMEDIATE = ["hidden_pocket", "unacceptable_loss", "uncounted_populations"];
const MOST_CARDS_FORETOLD = 6;

/** @param {string} card @returns {Effect} */
function ofCard(card) {
  const brief = template("table", `brief.${card}`) ?? helpOn(card);
  return { key: card, name: nameOf(card), brief, meaning: helpOn(card) };
}

/** @param {View} view */
function events(view) {
  const { lasting_events, mobile_hospital, special_orders: pawn } = view;
  return [
    ...lasting_events.map(({ card, seat }) => {
      if (seat === null) return ofCard(card);
      const until = t("until_turn_of", { name: seatName(view, seat) });
      return { ...ofCard(card), meaning: `${helpOn(card)} ${until}` };
    }),
    mobile_hospital && ofCard("mobile_hospital"),
    pawn !== null && {
      ...ofCard("special_orders"),
      name: [nameOf("special_orders"), " ", penFor(view).seat(pawn)],
    },
  ];
}

/** @param {View} view */
function strain({ virulent }) {
  if (!virulent) return [];
  const { strain: tone, drawn } = virulent;
  const name = t("strain", { color: tone ? nameOf(tone) : "?" });
  if (!tone)
    return [{ key: "strain", name, meaning: t("strain_to_come"), symbol: icon("outbreak") }];
  const lasting = drawn.filter((card) => !IMMEDIATE.includes(card));
  return [
    { key: "strain", name, meaning: t("strain_meaning"), tone, symbol: shape(tone) },
    ...lasting.map((card) => ({ ...ofCard(card), tone, symbol: icon("outbreak") })),
  ];
}

/** @param {View} view */
function purple({ diseases, options }) {
  const ownWords = [...options.challenges]
    .sort()
    .map((id) => template("table", `purple_meaning.${id}`));
  const meaning = ownWords.find(Boolean) ?? t("purple_meaning");
  const look = { key: "purple", tone: "purple", symbol: shape("purple") };
  return (
    diseases.purple === "active" && {
      ...look,
      name: t("purple"),
      brief: !ownWords.some(Boolean) && t("brief.purple"),
      meaning,
    }
  );
}

/** @param {View} view */
function foretold(view) {
  if (!view.options.expansions.length || view.step === "before_intensify") return null;
  const layers = layersOf(view).slice(0, MOST_CARDS_FORETOLD);
  const unknown = layers.findIndex(({ cards }) => cards.length > 1);
  const next = layers.slice(0, unknown < 0 ? undefined : unknown).map(({ cards }) => cards[0]);
  if (!next.length) return null;
  const names = next.map((card, i) => [i > 0 && comma(), place(card)]);
  const name = [t("foretold"), " ", names];
  return { key: "foretold", name, meaning: t("foretold_meaning"), symbol: icon("eye") };
}

SLOTS.inForce.push(({ view }) => [...strain(view), purple(view), ...events(view), foretold(view)]);

/** Why one's pawn has no way out, if the government holds it. @param {Table} table */
function held({ view, deciding, dryRuns }) {
  const mayBe = deciding && view.virulent?.drawn.includes("government_interference");
  if (
    !mayBe ||
    view.phase !== "actions" ||
    view.legal.some((c) => c.type === "drive" && c.pawn === undefined)
  ) {
    return null;
  }
  const [to] = cities[view.seats[view.active].city].links;
  const problem = dryRuns.known({ type: "drive", to })?.problem;
  if (problem?.code !== "held_by_government") return null;
  return h("p.declined", { "data-key": "held" }, reason(view, problem));
}

SLOTS.dock.push(held);
