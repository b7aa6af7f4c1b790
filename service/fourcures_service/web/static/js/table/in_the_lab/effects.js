/** How In the Lab's events move a view on, and how long each stays on show. */

import { drawFromDeck, EFFECTS, give, without } from "../advance.js";
import { cubesOn } from "./pieces.js";

/** @import { GameEvent, View } from "../../types.js" */
/** @import { Cdc, Cubes, Lab, Line } from "./types.js" */

const playedBySeat = EFFECTS.event_played;

/** @type {Record<string, (view: View, event: GameEvent) => unknown>} */
export const LAB_EFFECTS = {
  sample_sent: (view, { dish, color }) => addToDish(view, dish, { [color]: 1 }),
  dish_processed(view, { dish, into, arrived }) {
    empty(view, dish);
    addToDish(view, into, arrived);
  },
  line_characterized: (view, { line, color, card }) =>
    amend(view, line, { color, characterized_by: card }),
  line_tested: (view, { line, card }) => amend(view, line, { tested_by: card }),
  line_filled(view, { dish, line, now }) {
    empty(view, dish);
    setLine(view, line, now);
  },
  line_closed: (view, { line }) => setLine(view, line, null),
  sequences_shuffled(view) {
    Object.assign(labOf(view), { deck_size: labOf(view).discard.length, discard: [] });
  },
  sequence_shown(view, { card }) {
    Object.assign(labOf(view), { deck_size: labOf(view).deck_size - 1, shown: card });
  },
  sequence_placed(view, { line, now }) {
    labOf(view).shown = null;
    setLine(view, line, now);
  },
  sequence_discarded(view, { card }) {
    Object.assign(labOf(view), { shown: null, discard: [...labOf(view).discard, card] });
  },
  cdc_turn_started: (view, { actions_left }) =>
    Object.assign(view, { actions_left, step: "cdc", acting_step: "cdc" }),
  cdc_drew(view, { cards, epidemics, mutations }) {
    cdcOf(view).hand = [...cdcOf(view).hand, ...cards].sort();
    drawFromDeck(view, cards.length + mutations.length, epidemics);
  },
  cdc_discarded(view, { cards }) {
    takeFromHands(view, cards);
    view.player_discard.push(...cards);
  },
  cards_exchanged(view, { seat, given, taken }) {
    takeFromHands(view, [given, taken]);
    cdcOf(view).hand = [...cdcOf(view).hand, taken].sort();
    give(view.seats[seat], [given], view.seats[seat].hand ? 1 : 0);
  },
  // The CDC's events are played in the seat's name.
  event_played(view, event) {
    if (!view.cdc?.hand.includes(event.card)) return playedBySeat(view, event);
    return LAB_EFFECTS.cdc_discarded(view, { ...event, cards: [event.card] });
  },
  card_retrieved_for_cdc(view, { card }) {
    view.player_discard = without(view.player_discard, card);
    cdcOf(view).hand = [...cdcOf(view).hand, card].sort();
  },
  roles_retired: (view, { roles }) => (cdcOf(view).retired_roles = roles),
};

/** Milliseconds at the normal pace. */
export const LAB_DWELL = {
  sample_sent: 700,
  dish_processed: 1000,
  line_characterized: 1000,
  line_tested: 1000,
  line_filled: 1000,
  line_closed: 900,
  sequence_shown: 900,
  sequence_placed: 900,
  sequence_discarded: 700,
  cdc_turn_started: 600,
  cdc_drew: 900,
  card_retrieved_for_cdc: 900,
  cards_exchanged: 900,
};

const labOf = (/** @type {View} */ view) => /** @type {Lab} */ (view.lab);
const cdcOf = (/** @type {View} */ view) => /** @type {Cdc} */ (view.cdc);

/** @param {View} view @param {Cubes} cubes @param {number} sign */
function addToSupply(view, cubes, sign) {
  for (const [color, count] of Object.entries(cubes)) view.supply[color] += sign * count;
}

/** @param {View} view @param {string} dish @param {Cubes} cubes */
function addToDish(view, dish, cubes) {
  const held = labOf(view).dishes[dish];
  for (const [color, count] of Object.entries(cubes)) held[color] = (held[color] ?? 0) + count;
  addToSupply(view, cubes, -1);
}

/** @param {View} view @param {string} dish */
function empty(view, dish) {
  addToSupply(view, labOf(view).dishes[dish], 1);
  labOf(view).dishes[dish] = {};
}

/** @param {View} view @param {number} number @param {Partial<Line>} changes */
function amend(view, number, changes) {
  setLine(view, number, /** @type {Line} */ ({ ...labOf(view).lines[number], ...changes }));
}

/** Cubes and cards come and go as the two lines differ.
 * @param {View} view @param {number} number @param {Line | null} now */
function setLine(view, number, now) {
  const lab = labOf(view);
  const was = lab.lines[number];
  /** @param {Line | null} line */
  const cardsOn = (line) => [line?.characterized_by, line?.tested_by].flatMap((card) => card ?? []);
  addToSupply(view, cubesOn(was), 1);
  addToSupply(view, cubesOn(now), -1);
  view.player_discard.push(...cardsOn(was).filter((card) => !cardsOn(now).includes(card)));
  takeFromHands(view, cardsOn(now));
  if (was && was.sequence !== now?.sequence) lab.discard.push(was.sequence);
  lab.lines[number] = now;
}

/** A hidden hand's count is put right by the service's next view. @param {View} view @param {string[]} cards */
function takeFromHands({ seats, cdc }, cards) {
  if (cdc) cdc.hand = without(cdc.hand, ...cards);
  for (const seat of seats) {
    seat.hand &&= without(seat.hand, ...cards);
    seat.known = without(seat.known, ...cards);
    seat.hand_size = seat.hand?.length ?? seat.hand_size;
  }
}
