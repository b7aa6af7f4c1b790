/** What a card counter can work out from a view. */

import { catalogue } from "../lib/catalogue.js";

/** @import { View } from "../types.js" */

/** Whether the next infection cards stay unturned. A step that has begun runs to its end.
 * @param {View} view */
export const nightIsQuiet = (view) => view.quiet_night && !cardsTurned(view);

/** @param {View} view */
const cardsTurned = (view) => (view.step === "before_infection" ? view.infections_drawn : 0);

/** How many infection cards are turned next, if no epidemic comes first. @param {View} view */
export function cardsToTurn(view) {
  return nightIsQuiet(view) ? 0 : Math.max(0, view.infection_rate - cardsTurned(view));
}

/**
 * Each city's chance of being among those cards; a city with none is left out.
 * @param {View} view
 * @returns {Record<string, number>}
 */
export function infectionOdds(view) {
  const layers = [...view.infection_layers];
  if (view.step === "before_intensify") layers.unshift(view.infection_discard);
  /** @type {Record<string, number>} */
  const odds = {};
  let left = cardsToTurn(view);
  for (const layer of layers) {
    if (left <= 0) break;
    for (const city of layer) odds[city] = Math.min(1, left / layer.length);
    left -= layer.length;
  }
  return odds;
}

/** The chance that the next draw holds an epidemic. @param {View} view */
export function epidemicOdds(view) {
  let none = 1;
  let left = catalogue.limits.cards_per_draw;
  for (const { size, epidemics } of view.player_piles) {
    for (let drawn = 0; drawn < size && left > 0; drawn++, left--) {
      none *= Math.max(0, size - drawn - epidemics) / (size - drawn);
    }
  }
  return 1 - none;
}
