/** The ways to a city that take several actions. The service judges each step as it is sent. */

import { cities, isCity } from "../map/board.js";
import { isOnTeam } from "./talk/voice.js";

/** @import { Command, View } from "../types.js" */
/** @typedef {{steps: Command[], card: string | null}} Route `card` is the one it costs */

const MOST_FLIGHTS_OFFERED = 2;

/**
 * The shortest way that costs no card, however long, and those for one card that are shorter and
 * fit in this turn.
 * @param {View} view @param {number} seat @param {string} to
 * @returns {Route[]}
 */
export function routes(view, seat, to) {
  const from = view.seats[seat].city;
  const hand = view.cdc_decides ? view.cdc?.hand : view.seats[seat].hand;
  const stations = isOnTeam(view, seat) ? view.stations : [];
  /** @param {string} a @param {string} b */
  const walk = (a, b) => freeSteps(stations, a, b);
  const free = walk(from, to);
  /** @type {Route[]} */
  const flights = (hand ?? []).filter(isCity).flatMap((card) => [
    { card, steps: [{ type: "direct_flight", to: card }, ...walk(card, to)] },
    { card, steps: [...walk(from, card), { type: "charter_flight", to }] },
  ]);
  const worthwhile = flights
    .filter(({ steps }) => steps.length < free.length && steps.length <= view.actions_left)
    .sort((a, b) => a.steps.length - b.steps.length);
  const longer = worthwhile.filter(({ steps }) => steps.length > 1).slice(0, MOST_FLIGHTS_OFFERED);
  return [...(free.length > 1 ? [{ steps: free, card: null }] : []), ...longer];
}

/** Drives and shuttles, by breadth-first search.
 * @param {string[]} stations @param {string} from @param {string} to */
function freeSteps(stations, from, to) {
  /** @type {Map<string, Command[]>} */
  const reached = new Map([[from, []]]);
  for (const [city, steps] of reached) {
    const onward = [
      ...cities[city].links.map((to) => ({ type: "drive", to })),
      ...(stations.includes(city) ? stations.map((to) => ({ type: "shuttle_flight", to })) : []),
    ];
    for (const step of onward) if (!reached.has(step.to)) reached.set(step.to, [...steps, step]);
  }
  return reached.get(to) ?? [];
}
