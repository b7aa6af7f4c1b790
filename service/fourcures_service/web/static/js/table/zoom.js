/** The buttons that zoom a map. */

import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { button } from "./buttons.js";

const STEP = 1.4;

/** @param {import("../map/map.js").WorldMap} map */
export function zoomButtons({ viewport }) {
  /** @param {string} key @param {string} symbol @param {number} factor */
  const zoom = (key, symbol, factor) =>
    button(key, () => viewport.zoom(factor), icon(symbol), {
      class: "square",
      "aria-label": t(key),
    });
  return [zoom("zoom_in", "plus", STEP), zoom("zoom_out", "minus", 1 / STEP)];
}
