/** How long each event stays on show, and where a replay can stop. */

import { history } from "./history.js";

/** @import { GameEvent } from "../types.js" */

/** Milliseconds at the normal pace. What is not here passes unseen. @type {Record<string, number>} */
export const DWELL = {
  turn_started: 600,
  pawn_moved: 700,
  station_built: 800,
  cubes_removed: 700,
  cubes_taken: 700,
  card_handed_over: 900,
  cure_discovered: 1800,
  disease_eradicated: 1600,
  event_stored: 900,
  event_played: 1200,
  forecast_arranged: 1400,
  cards_drawn: 1100,
  epidemic_struck: 2200,
  intensified: 1300,
  infection_card_drawn: 450,
  infection_skipped: 1200,
  cubes_placed: 700,
  infection_prevented: 1100,
  outbreak_occurred: 1600,
  consent_declined: 900,
  game_won: 1,
  game_lost: 1,
};

/** @param {GameEvent} event */
export const dwell = (event) => DWELL[event.type] ?? 0;

/** Whether it changes something to look at. @param {GameEvent} event */
export const shows = (event) =>
  dwell(event) > 0 || ["cards_discarded", "game_started"].includes(event.type);

/**
 * The deal, and the end of each move that changed something to look at.
 * @param {GameEvent[]} events a whole game's
 * @returns {{move: number, version: number}[]} `move` counts the moves made by then
 */
export function replayStops(events) {
  const { moves, undone } = history(events);
  const ends = [...moves.map(({ version }) => version - 1), events.length];
  /** @param {GameEvent} event */
  const counts = (event) => !undone.has(event.version) && shows(event);
  return ends
    .map((version, move) => ({ move, version }))
    .filter(({ move, version }) => {
      return move === moves.length || events.slice(ends[move - 1], version).some(counts);
    });
}
