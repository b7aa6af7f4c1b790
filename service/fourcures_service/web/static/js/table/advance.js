/**
 * Moves a view on by one event, so that a burst of events can be shown one at a time. Events carry
 * their results, so this holds no rule; the service's own view replaces it after the last one.
 */

import { layersOf } from "../map/odds.js";

/** @import { Layer } from "../map/odds.js" */
/** @import { GameEvent, Seat, View } from "../types.js" */

/** @param {string[]} cards @param {string[]} gone */
export const without = (cards, ...gone) => cards.filter((card) => !gone.includes(card));

/** @type {Record<string, (view: View, event: GameEvent) => unknown>} */
export const EFFECTS = {
  turn_started(view, { turn, seat, actions_left }) {
    Object.assign(view, { turn, active: seat, actions_left, infections_drawn: 0 });
    view.step = view.acting_step = "actions";
  },
  action_spent: (view, event) => (view.actions_left = event.actions_left),
  actions_ended: (view) => Object.assign(view, { actions_left: 0, step: "before_draw" }),
  pawn_moved: (view, event) => (view.seats[event.pawn].city = event.to),
  station_built(view, { city, replaced }) {
    view.stations = [...without(view.stations, replaced), city].sort();
  },
  cubes_placed: (view, event) => addCubes(view, event, event.count),
  cubes_removed: (view, event) => addCubes(view, event, -event.count),
  cubes_taken: (view, event) => addCubes(view, event, -event.count),
  step_changed: (view, event) => (view.step = event.step),
  card_handed_over(view, { giver, receiver, card }) {
    take(view.seats[giver], [card]);
    give(view.seats[receiver], [card], 1);
  },
  cards_discarded(view, { seat, cards }) {
    take(view.seats[seat], cards);
    view.player_discard.push(...cards);
  },
  cure_discovered: (view, event) => (view.diseases[event.color] = "cured"),
  disease_eradicated: (view, event) => (view.diseases[event.color] = "eradicated"),
  event_stored(view, { seat, card }) {
    view.seats[seat].stored = card;
    view.player_discard = without(view.player_discard, card);
  },
  event_played(view, event) {
    if (event.stored) view.seats[event.seat].stored = null;
    else EFFECTS.cards_discarded(view, { ...event, cards: [event.card] });
  },
  quiet_night_declared: (view) => (view.quiet_night = true),
  infection_skipped: (view) => (view.quiet_night = false),
  infection_card_removed(view, { city }) {
    view.infection_discard = without(view.infection_discard, city);
  },
  forecast_shown: (view, event) => layOnTop(view, event.cards),
  forecast_arranged: (view, event) => layOnTop(view, event.order),
  cards_drawn(view, { seat, cards, count, epidemics, mutations = [] }) {
    give(view.seats[seat], cards ?? [], count);
    drawFromDeck(view, count + mutations.length, epidemics);
    view.step = "before_infection";
  },
  epidemic_struck(view, { number, infection_rate, city }) {
    Object.assign(view, { epidemics_drawn: number, infection_rate, step: "before_intensify" });
    turnOver(view, city);
  },
  intensified(view, { cities: cards }) {
    setLayers(view, [{ cards, size: cards.length }, ...layersOf(view)]);
    Object.assign(view, { infection_discard: [], step: "before_infection" });
  },
  infection_card_drawn(view, { city }) {
    view.infections_drawn++;
    turnOver(view, city);
  },
  outbreak_occurred: (view, event) => (view.outbreaks = event.number),
};

/** @param {View} view @param {GameEvent} event @returns {View} */
export function advanced(view, event) {
  if (!Object.hasOwn(EFFECTS, event.type) || view.status === "lobby") return view;
  const next = structuredClone({ ...view, legal: [] });
  EFFECTS[event.type](next, event);
  return next;
}

/** @param {View} view @param {GameEvent} event @param {number} count */
function addCubes(view, { city, color }, count) {
  const cubes = (view.cubes[city] ??= {});
  cubes[color] = (cubes[color] ?? 0) + count;
  view.supply[color] -= count;
  if (!cubes[color]) delete cubes[color];
  if (!Object.keys(cubes).length) delete view.cubes[city];
}

/** @param {View} view @param {number} others the cards that are no epidemics @param {number} epidemics */
export function drawFromDeck(view, others, epidemics) {
  view.player_deck_size -= others + epidemics;
  for (const pile of view.player_piles) {
    const drawn = Math.min(pile.size, others + epidemics);
    const struck = Math.min(pile.epidemics, epidemics, drawn);
    Object.assign(pile, { size: pile.size - drawn, epidemics: pile.epidemics - struck });
    [others, epidemics] = [others - (drawn - struck), epidemics - struck];
  }
  view.player_piles = view.player_piles.filter(({ size }) => size);
}

/** @param {Seat} seat @param {string[]} cards */
export function take(seat, cards) {
  seat.hand &&= without(seat.hand, ...cards);
  seat.known = without(seat.known, ...cards);
  seat.hand_size -= cards.length;
}

/** @param {Seat} seat @param {string[]} cards those that are seen @param {number} count */
export function give(seat, cards, count) {
  seat.hand &&= [...seat.hand, ...cards].sort();
  seat.hand_size += count;
}

/** @param {View} view @param {string | null} card */
export function turnOver(view, card) {
  if (!card) return;
  view.infection_discard.push(card);
  setLayers(view, withoutCards(layersOf(view), [card]));
}

/** @param {View} view @param {string[]} cards whose order is now known */
export function layOnTop(view, cards) {
  const known = cards.map((card) => ({ cards: [card], size: 1 }));
  setLayers(view, [...known, ...withoutCards(layersOf(view), cards)]);
}

/** @param {Layer[]} layers @param {string[]} gone */
export function withoutCards(layers, gone) {
  return layers.map(({ cards, size }) => {
    const left = without(cards, ...gone);
    return { cards: left, size: size - (cards.length - left.length) };
  });
}

/** @param {View} view @param {Layer[]} layers */
export function setLayers(view, layers) {
  const kept = layers.filter(({ size }) => size > 0);
  view.infection_layer_sizes = kept.map(({ size }) => size);
  view.infection_layers = kept.map(({ cards }) => cards);
}
