/**
 * The guided game's script, `lesson.json`: a fixed position and the steps through it. Each is a move
 * to make, or something to read, for which the playback may stop before an event.
 */

import { goTo } from "../../lib/aim.js";
import { request } from "../../lib/api.js";
import { gamePage, host, sit } from "../../lib/games.js";
import { keepKeys } from "../../lib/memory.js";

/** @import { Command } from "../../types.js" */

/**
 * @typedef {object} Step
 * @property {string[]} say phrases of the table
 * @property {Command} [command] as far as it is fixed
 * @property {string} [before] the type of the event that waits until it is read
 * @property {string} [city] marked on the map
 * @property {string} [point] a selector for what else is marked
 *
 * @typedef {{options: object, teaches: string[], steps: Step[]}} Script
 */

/** @returns {Promise<Script>} */
export const loadScript = () => request("GET", "/static/lesson.json");

export async function startLesson() {
  const game = await host("/v1/games", (await loadScript()).options);
  keepKeys(game.id, { lesson: 0 });
  for (const seat of game.seats.keys()) await sit(game, seat, { name: "" });
  await goTo(gamePage(game.id));
}
