/** What never changes on the map: sea, land and links. */

import { svg } from "../lib/dom.js";
import { atlas, cities, wraps } from "./board.js";

/** @import { City } from "./board.js" */

/** Room beyond the outermost cities, where the Pacific links leave the map. */
const MARGIN = { left: 24, right: 34, top: -14, bottom: -18 };

export function frame() {
  const width = atlas.width + MARGIN.left + MARGIN.right;
  const height = atlas.height + MARGIN.top + MARGIN.bottom;
  return { x: -MARGIN.left, y: -MARGIN.top, width, height };
}

export function scenery() {
  return svg(
    "g",
    { "aria-hidden": true },
    svg("path.graticule", { d: atlas.graticule }),
    svg("path.shallows", { d: atlas.land }),
    svg("path.land", { d: atlas.land }),
    svg("path.links", {
      d: pairs((a, b) => !wraps(a, b))
        .map(([a, b]) => link(a, b))
        .join(""),
    }),
    svg("path.links.pacific", {
      d: pairs(wraps)
        .map(([a, b]) => link(a, b))
        .join(""),
    }),
  );
}

/** @param {(a: City, b: City) => boolean} wanted */
function pairs(wanted) {
  return Object.values(cities).flatMap((a) =>
    a.links.map((id) => [a, cities[id]]).filter(([, b]) => a.id < b.id && wanted(a, b)),
  );
}

/**
 * A path between two cities; across the Pacific, its two halves.
 * @param {City} a @param {City} b
 */
export function link(a, b) {
  if (!wraps(a, b)) return `M${a.x},${a.y}L${b.x},${b.y}`;
  // They run on past the frame, for a window that is wider than the map.
  const [there, back] = [exit(a, b, 400), exit(b, a, 400)];
  return `M${a.x},${a.y}L${there.x},${there.y}M${back.x},${back.y}L${b.x},${b.y}`;
}

/**
 * Where a Pacific link leaves the map. It bows to the north, as the great circle does.
 * @param {City} from @param {City} to @param {number} [beyond] how far past the frame
 */
function exit(from, to, beyond = 0) {
  const { x, width } = frame();
  const edge = from.x < to.x ? x - beyond : x + width + beyond;
  const lean = Math.max(-0.6, (to.y - from.y) / 400 - 0.52);
  return { x: edge, y: from.y + lean * Math.abs(edge - from.x) };
}

/**
 * Says at each edge where a Pacific link goes on.
 * @param {(city: string) => string} name
 */
export function signposts(name) {
  return pairs(wraps)
    .flatMap(([a, b]) => [
      [a, b],
      [b, a],
    ])
    .map(([from, to]) => {
      const { x, y } = exit(from, to);
      const west = from.x < to.x;
      const above = y <= from.y;
      return svg(
        "text.signpost",
        { x: x + (west ? 4 : -4), y: y + (above ? -6 : 13), "text-anchor": west ? "start" : "end" },
        west ? `‹ ${name(to.id)}` : `${name(to.id)} ›`,
      );
    });
}
