/** How the playback shows the events of the roles, the event cards, the strain and the Mutation. */

import { catalogue, roleNamed } from "../../lib/catalogue.js";
import { MARKS, ripple } from "../../map/effects.js";
import { EFFECTS, give, layOnTop, turnOver, without } from "../advance.js";
import { EXPLAINED, TONES } from "../log.js";
import { DWELL } from "../pacing.js";

/** @import { GameEvent, View } from "../../types.js" */

const { turn_started, epidemic_struck } = EFFECTS;

/** @param {View} view */
export function beginTurn(view) {
  Object.assign(view, { mobile_hospital: false, special_orders: null });
  if (view.virulent) Object.assign(view.virulent, { treated: [], rate_triggered: false });
}

/** @param {View} view */
function settleRate(view) {
  const rates = catalogue.tracks.infection_rates;
  const banned = view.lasting_events.some(({ card }) => card === "commercial_travel_ban");
  view.infection_rate = banned ? 1 : rates[Math.min(view.epidemics_drawn, rates.length - 1)];
}

/** @param {View} view @param {GameEvent} event @param {number} count */
function addSamples(view, { seat, color }, count) {
  const { samples } = view.seats[seat];
  samples[color] = (samples[color] ?? 0) + count;
  view.supply[color] -= count;
  if (!samples[color]) delete samples[color];
}

/** @type {typeof EFFECTS} */
const OWN_EFFECTS = {
  turn_started(view, event) {
    turn_started(view, event);
    beginTurn(view);
  },
  epidemic_struck(view, event) {
    epidemic_struck(view, event);
    settleRate(view);
  },
  card_retrieved(view, { seat, card }) {
    view.player_discard = without(view.player_discard, card);
    give(view.seats[seat], [card], 1);
  },
  infection_cards_shown: (view, event) => layOnTop(view, event.cards),
  samples_taken: (view, event) => addSamples(view, event, event.count),
  samples_returned: (view, event) => addSamples(view, event, -event.count),
  role_changed(view, { seat, role }) {
    Object.assign(view.seats[seat], { role, stored: null, hand_limit: roleNamed(role).hand_limit });
  },
  actions_granted: (view, { actions_left }) =>
    Object.assign(view, { actions_left, step: view.acting_step }),
  mobile_hospital_opened: (view) => (view.mobile_hospital = true),
  orders_given: (view, { pawn }) => (view.special_orders = pawn),
  lasting_event_began(view, { card, seat, stored }) {
    view.player_discard = without(view.player_discard, card);
    view.lasting_events.push({ card, seat, stored });
    settleRate(view);
  },
  lasting_event_ended(view, { card, stored }) {
    view.lasting_events = view.lasting_events.filter((lasting) => lasting.card !== card);
    if (!stored) view.player_discard.push(card);
    settleRate(view);
  },
  virulent_cards_laid: ({ virulent }, { drawn }) => virulent && (virulent.drawn = drawn),
  virulent_card_shown: ({ virulent }, { card }) => virulent?.drawn.push(card),
  strain_fixed: ({ virulent }, { color }) => virulent && (virulent.strain = color),
  strain_card_turned: ({ virulent }) => virulent && (virulent.rate_triggered = true),
  cubes_boxed: (view, { color, count }) => (view.supply[color] -= count),
  disease_revived: (view, { color }) => (view.diseases[color] = "cured"),
  mutation_card_drawn(view, { card }) {
    view.infections_drawn++;
    turnOver(view, card);
  },
  bottom_card_drawn: (view, { city }) => turnOver(view, city),
  mutation_resolved: (view, { card }) => view.player_discard.push(card),
};
Object.assign(EFFECTS, OWN_EFFECTS);

Object.assign(DWELL, {
  card_retrieved: 900,
  infection_cards_shown: 1400,
  samples_taken: 700,
  samples_returned: 700,
  role_changed: 1400,
  orders_given: 900,
  lasting_event_ended: 900,
  virulent_card_shown: 3000,
  strain_fixed: 1800,
  cubes_boxed: 1400,
  disease_revived: 1800,
  mutation_card_drawn: 1100,
  bottom_card_drawn: 700,
  mutation_resolved: 2600,
});

Object.assign(TONES, {
  virulent_card_shown: "alarm",
  strain_fixed: "alarm",
  disease_revived: "alarm",
  mutation_resolved: "alarm",
  cubes_boxed: "effect",
});

EXPLAINED.push("virulent_card_shown", "mutation_resolved");

MARKS.bottom_card_drawn = ({ city }) => ripple(city, "purple");
