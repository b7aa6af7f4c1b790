/** Numbered steps on the map: a plan's, or those to make on a real board. */

import { svg } from "../lib/dom.js";
import { cities } from "./board.js";
import { link } from "./world.js";

/** @typedef {{city: string | null, from?: string | null}} Step `from` if a pawn travels */

/** @param {Step[]} steps */
export function routeLines(steps) {
  return steps.map(
    ({ from, city }) => from && city && svg("path.leg", { d: link(cities[from], cities[city]) }),
  );
}

/** @param {Step[]} steps */
export function routeNumbers(steps) {
  return [...new Set(steps.flatMap(({ city }) => city ?? []))].map((id) => {
    const numbers = steps.flatMap(({ city }, index) => (city === id ? index + 1 : [])).join(",");
    const [{ x, y }, width] = [cities[id], 12 + 6 * numbers.length];
    return svg(
      "g.stop",
      { "data-key": id, transform: `translate(${x - 14} ${y - 4})` },
      svg("rect", { x: -width, y: -9, width, height: 18, rx: 9 }),
      svg("text", { x: -width / 2, y: 4 }, numbers),
    );
  });
}
