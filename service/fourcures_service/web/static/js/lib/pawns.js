/** Pawns: their outline, and a color for each role, however many there are. */

import { catalogue } from "./catalogue.js";
import { svg } from "./dom.js";

/** Stands on the origin, 24 tall. */
export const PAWN = "M-7.5 0c0-5 3.5-7 4.5-13.5a5.6 5.6 0 1 1 6 0C4-7 7.5-5 7.5 0q-7.5 3-15 0z";

/** By the role's place in the catalogue. */
const PALETTE = [
  ...["#22b8d6", "#d957b4", "#f58220", "#8fcf3c", "#12805c", "#9a6a44", "#fff"],
  ...["#2a4fc9", "#f0dcb4", "#ffc2d4", "#ffe53d", "#8d96a0", "#c4202f", "#23262b"],
  ...["#7a3fd1", "#a5f2d5", "#77770f", "#b9c2ff"],
];
/** Steps of this angle never land on one hue twice. */
const GOLDEN_ANGLE = 137.508;

/** @param {string} role */
export function pawnColor(role) {
  const place = catalogue.roles.findIndex(({ id }) => id === role);
  return PALETTE[place] ?? `hsl(${(place * GOLDEN_ANGLE) % 360} 55% 62%)`;
}

/** @param {string} role */
export function pawn(role) {
  const style = { "--role": pawnColor(role) };
  return svg(
    "svg.pawn",
    { viewBox: "-10 -26 20 30", "aria-hidden": true, style },
    svg("path", { d: PAWN }),
  );
}
