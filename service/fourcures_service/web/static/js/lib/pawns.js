/** Pawns: their outline, and a color for each role, however many there are. */

import { catalogue } from "./catalogue.js";
import { svg } from "./dom.js";
import { outlines } from "./outlines.js";

/** Steps of this angle never land on one hue twice. */
const GOLDEN_ANGLE = 137.508;

/** @param {string} role */
export function pawnColor(role) {
  const place = catalogue.roles.findIndex(({ id }) => id === role);
  return outlines.pawn_colors[place] ?? `hsl(${(place * GOLDEN_ANGLE) % 360} 55% 62%)`;
}

/** @param {string} role */
export function pawn(role) {
  const style = { "--role": pawnColor(role) };
  return svg(
    "svg.pawn",
    { viewBox: "-10 -26 20 30", "aria-hidden": true, style },
    svg("path", { d: outlines.pawn }),
  );
}
