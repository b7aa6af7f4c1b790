/** Lists of choices, each a value and its label. */

import { t } from "../../lib/words.js";

/** @typedef {{min: number, max: number}} Span */

/** @param {Span} span */
export const numbers = ({ min, max }) =>
  Array.from({ length: max - min + 1 }, (_, more) => [`${min + more}`, `${min + more}`]);

/** @param {Span} epidemics */
export const levels = (epidemics) => numbers(epidemics).map(([n]) => [n, t(`level.${n}`)]);

/** @param {Span[]} spans */
export const widest = (spans) => ({
  min: Math.min(...spans.map(({ min }) => min)),
  max: Math.max(...spans.map(({ max }) => max)),
});
