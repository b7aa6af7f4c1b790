/** Brief marks that lead the eye to where an event happens. */

import { svg } from "../lib/dom.js";
import { cities } from "./board.js";
import { link } from "./world.js";

/** @import { GameEvent } from "../types.js" */

/** @param {string | null} city @param {string} tone */
export function ripple(city, tone) {
  if (!city) return [];
  const { x, y } = cities[city];
  return [svg(`circle.ripple.${tone}`, { cx: x, cy: y, r: 46 })];
}

/** @param {string} from @param {string} to @param {string} tone */
const trail = (from, to, tone) => svg(`path.trail.${tone}`, { d: link(cities[from], cities[to]) });

/** @type {Record<string, (event: GameEvent) => SVGElement[]>} */
export const MARKS = {
  pawn_moved: ({ origin, to }) => [trail(origin, to, "travel")],
  station_built: ({ city }) => ripple(city, "relief"),
  cubes_removed: ({ city }) => ripple(city, "relief"),
  cubes_taken: ({ city }) => ripple(city, "relief"),
  infection_prevented: ({ city }) => ripple(city, "relief"),
  infection_card_drawn: ({ city }) => ripple(city, city && cities[city].color),
  cubes_placed: ({ city, color }) => ripple(city, color),
  epidemic_struck: ({ city }) => ripple(city, "alarm"),
  outbreak_occurred: ({ city, color }) => [
    ...ripple(city, "alarm"),
    ...cities[city].links.map((neighbor) => trail(city, neighbor, color)),
  ],
};

/** @param {Element} layer @param {GameEvent} event */
export function flash(layer, event) {
  for (const mark of MARKS[event.type]?.(event) ?? []) {
    layer.append(mark);
    setTimeout(() => mark.remove(), 1800);
  }
}
