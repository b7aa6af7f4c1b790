/** What a card counter can work out from a view. */

import { catalogue } from "../lib/catalogue.js";
import { cities, isCity } from "./board.js";

/** @import { View } from "../types.js" */
/** @typedef {{cards: string[], size: number}} Layer it lists more than its size if some were taken unseen */

/** Whether the next infection cards stay unturned. A step that has begun runs to its end.
 * @param {View} view */
export const nightIsQuiet = (view) => view.quiet_night && !cardsTurned(view);

/** @param {View} view */
const cardsTurned = (view) => (view.step === "before_infection" ? view.infections_drawn : 0);

/** How many infection cards are turned next, if no epidemic comes first. @param {View} view */
export function cardsToTurn(view) {
  return nightIsQuiet(view) ? 0 : Math.max(0, view.infection_rate - cardsTurned(view));
}

/** The infection deck from the top. @param {View} view @returns {Layer[]} */
export function layersOf({ infection_layers, infection_layer_sizes }) {
  return infection_layers.map((cards, index) => ({
    cards,
    size: infection_layer_sizes?.[index] ?? cards.length,
  }));
}

/**
 * Each city's chance of being among those cards, or of being Rate Effect's extra one. A city with
 * none is left out.
 * @param {View} view
 * @returns {Record<string, number>}
 */
export function infectionOdds(view) {
  if (nightIsQuiet(view)) return {};
  const layers = layersOf(view);
  const discard = view.infection_discard;
  if (view.step === "before_intensify") layers.unshift({ cards: discard, size: discard.length });
  const strain = strainThatAddsACard(view);
  /** @param {string[]} cards @param {number} count */
  const noStrain = (cards, count) =>
    noneOf(
      cards.filter((card) => strain && cities[card]?.color === strain).length,
      cards.length,
      count,
    );
  /** @type {Record<string, number>} */
  const odds = {};
  let left = cardsToTurn(view);
  let noExtra = strain && view.virulent?.rate_triggered ? 0 : 1;
  if (noExtra === 0 && cardsTurned(view) > view.infection_rate) return odds;
  for (const { cards, size } of layers) {
    const count = Math.min(left, size);
    for (const card of cards.filter(isCity)) {
      const others = cards.filter((other) => other !== card);
      const extra = count < size ? 1 - noExtra * noStrain(others, count) : 0;
      if (count + extra) odds[card] = (count + extra) / cards.length;
    }
    if (count < size) break;
    noExtra *= noStrain(cards, count);
    left -= count;
  }
  return odds;
}

/** @param {View} view */
function strainThatAddsACard({ virulent, diseases }) {
  const strain = virulent?.drawn.includes("rate_effect") && virulent.strain;
  return strain && diseases[strain] !== "eradicated" && strain;
}

/** The chance that some cards drawn from a pile hold none of its marked ones.
 * @param {number} marked @param {number} size @param {number} count */
function noneOf(marked, size, count) {
  let none = 1;
  for (let drawn = 0; drawn < count; drawn++) {
    none *= Math.max(0, size - drawn - marked) / (size - drawn);
  }
  return none;
}

/** The chance that the next draw holds an epidemic. @param {View} view */
export function epidemicOdds(view) {
  let none = 1;
  let left = catalogue.limits.cards_per_draw;
  for (const { size, epidemics } of view.player_piles) {
    const count = Math.min(left, size);
    none *= noneOf(epidemics, size, count);
    left -= count;
  }
  return 1 - none;
}
