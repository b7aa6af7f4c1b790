/** A review as the service gives it, with each of its moves placed on the replay's slider. */

import { request } from "../../lib/api.js";
import { language } from "../../lib/words.js";

/** @import { Command } from "../../types.js" */

/**
 * @typedef {object} Turn
 * @property {number} turn
 * @property {number} chance at its end
 * @property {number} before the chance at its start
 * @property {number} decisions
 * @property {number} luck
 * @property {number} place the slider's, at its start
 * @property {number} end and at its end
 *
 * @typedef {object} Mistake
 * @property {number} turn
 * @property {number} seat
 * @property {Command} played
 * @property {number} cost
 * @property {string} reason the same in English
 * @property {number} place the slider's, just before the move
 *
 * @typedef {{start: number, turns: Turn[], mistakes: Mistake[]}} Findings
 */

const WAIT_SECONDS = 1;

/**
 * @param {string} path the game's
 * @param {{move: number}[]} stops the slider's
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Findings>}
 */
export async function fetchFindings(path, stops, onProgress) {
  const ask = () => request("POST", `${path}/reviews?wait=${WAIT_SECONDS}&text=${language}`);
  let review;
  while ("progress" in (review = await ask())) onProgress(review.progress);
  /** @param {number} move */
  const placeOf = (move) => stops.findLastIndex((stop) => stop.move <= move);
  /** @type {{start: number, turns: any[], mistakes: any[]}} */
  const { start, turns, mistakes } = review;
  return {
    start,
    turns: turns.map((turn, index) => ({
      ...turn,
      before: turns[index - 1]?.chance ?? start,
      place: placeOf(turn.move),
      end: placeOf(turns[index + 1]?.move ?? Infinity),
    })),
    mistakes: mistakes.map((mistake) => ({ ...mistake, place: placeOf(mistake.move) })),
  };
}

/** A change of chance in percentage points, with its sign. @param {number} change */
export function points(change) {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return (100 * change).toLocaleString(language, { ...digits, signDisplay: "exceptZero" });
}

/** Only a game that is over reads 0% or 100%. @param {number} chance */
export const hedged = (chance, least = 0.01) =>
  chance % 1 ? Math.min(1 - least, Math.max(least, chance)) : chance;
