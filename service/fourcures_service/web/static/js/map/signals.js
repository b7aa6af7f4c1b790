/** Standing signals on the map: a speech bubble at the city that is meant, or at a collector's pawn. */

import { svg } from "../lib/dom.js";
import { shapeOf } from "../lib/icons.js";
import { outlines } from "../lib/outlines.js";
import { pawnColor } from "../lib/pawns.js";
import { cities } from "./board.js";

/** @import { Signal, View } from "../types.js" */

const CROSS = "M-2.5-7h5v4.5H7v5H2.5V7h-5V2.5H-7v-5h4.5z";
const [SYMBOL_WIDTH, ROW_HEIGHT] = [15, 25];

/** @param {View} view */
export function signalPieces(view) {
  const placed = view.signals.filter(({ city, color }) => city || color);
  const places = placed.map(({ city, seat }) => city ?? view.seats[seat ?? 0].city);
  return placed.map((signal, index) => {
    if (!(places[index] in cities)) return null;
    const { x, y } = cities[places[index]];
    const row = places.slice(0, index).filter((place) => place === places[index]).length;
    return svg(
      "g.map-signal",
      { "data-kind": signal.kind, "data-at": places[index], transform: `translate(${x} ${y})` },
      signal.city && svg("circle", { r: 21 }),
      bubble(symbols(view, signal), row),
    );
  });
}

/** Those who are to meet; a cross and whoever is to treat; or the collector and the color.
 * @param {View} view @param {Signal} signal */
function symbols(view, { kind, seat, teammate, color }) {
  /** @param {number | undefined} seat */
  const pawn = (seat) =>
    typeof seat === "number" &&
    svg("path.figure", {
      d: outlines.pawn,
      transform: "translate(0 8) scale(.68)",
      style: { "--role": pawnColor(view.seats[seat].role) },
    });
  return [
    kind === "treat" ? svg("path.cross", { d: CROSS }) : pawn(seat),
    color
      ? svg(`path.hue.${color}`, { d: shapeOf(color), transform: "scale(.62)" })
      : pawn(teammate),
  ].filter(Boolean);
}

/** Up and to the left, clear of the pawns. @param {unknown[]} symbols @param {number} row */
function bubble(symbols, row) {
  const width = symbols.length * SYMBOL_WIDTH + 8;
  return svg(
    "g",
    { transform: `scale(.85) translate(${-20 - width} ${-39 - row * ROW_HEIGHT})` },
    !row && svg("path.bubble", { d: `M${width - 13} 21L${width + 4} 32 ${width - 2} 17z` }),
    svg("rect.bubble", { width, height: 23, rx: 7 }),
    symbols.map((symbol, index) =>
      svg("g", { transform: `translate(${11.5 + index * SYMBOL_WIDTH} 11.5)` }, [symbol]),
    ),
  );
}
