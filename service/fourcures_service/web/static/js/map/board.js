/** The cities and their links, from the API, and where the atlas draws them. */

import { request } from "../lib/api.js";
import { outlines } from "../lib/outlines.js";

/** @typedef {{id: string, color: string, links: string[], x: number, y: number}} City */

/** @type {Record<string, City>} */
export const cities = {};

/** The lab's sequence cards. @type {Record<string, {allows: string[], spots: string[]}>} */
export const sequences = {};

export const atlas = { width: 0, height: 0, land: "", graticule: "" };

export async function loadBoard() {
  const [board, drawn, pieces] = await Promise.all([
    request("GET", "/v1/board"),
    request("GET", "/static/atlas.json"),
    request("GET", "/static/pieces.json"),
  ]);
  Object.assign(atlas, drawn);
  Object.assign(outlines, pieces);
  for (const card of board.sequences) sequences[card.id] = card;
  for (const { id, color, links } of board.cities) {
    const [x, y] = drawn.spots[id];
    cities[id] = { id, color, links, x, y };
  }
}

/** @param {string} card */
export const isCity = (card) => Object.hasOwn(cities, card);

/** Whether the short way between two cities leaves one edge of the map and enters the other.
 * @param {City} a @param {City} b */
export const wraps = (a, b) => Math.abs(a.x - b.x) > atlas.width * 0.75;

/**
 * The city that an arrow key leads to: the nearest, counting sideways distance more.
 * @param {string} from
 * @param {[number, number]} direction
 */
export function cityToward(from, [dx, dy]) {
  const costs = Object.values(cities).flatMap(({ id, x, y }) => {
    const [across, down] = [x - cities[from].x, y - cities[from].y];
    const ahead = across * dx + down * dy;
    return ahead > 0 ? [{ id, cost: ahead + 2 * Math.abs(across * dy + down * dx) }] : [];
  });
  return costs.sort((a, b) => a.cost - b.cost)[0]?.id ?? from;
}
