/** Making games and taking seats, with the tokens kept in this browser. */

import { request } from "./api.js";
import { keepKeys, keysOf, recall } from "./memory.js";
import { rooted } from "./root.js";

/** @import { Bot, View } from "../types.js" */

/** How long events stay on show, against the usual. @type {Record<string, number>} */
export const PACES = { slow: 1.7, normal: 1, fast: 0.45, instant: 0 };

export const pace = () => PACES[recall("pace", "normal")] ?? 1;

/** Bots really wait between actions, so that a person can play an event during their turn.
 * At a real table the people make their moves afterwards. */
export const botSeconds = (draws = "seeded") =>
  draws === "manual" ? 0 : Math.round(pace() * 11) / 10;

/** @param {{status: string}} view */
export const isOver = (view) => view.status !== "lobby" && view.status !== "playing";

/** No bot is asked for a card. @param {View} view */
export const awaitsBot = ({ waiting_for, seats, reveal }) =>
  !reveal && waiting_for.some((seat) => seats[seat].bot);

/** Who has won a game that has two sides; null for any other, or until then. @param {View} view */
export function winningSide({ terrorist, winners, status }) {
  if (!terrorist || !winners) return null;
  return status === "won" ? "players" : winners.length ? "terrorist" : "nobody";
}

/** @param {string} id */
export const gamePath = (id) => `/v1/games/${encodeURIComponent(id)}`;

/** @param {string} id */
export const gamePage = (id) => rooted(`/games/${encodeURIComponent(id)}`);

/** The bots on offer, the one to recommend first. @returns {Promise<Bot[]>} */
export const offeredBots = async () => (await request("GET", "/v1/bots")).bots;

/** Those that can play with a game's expansions, challenges and mode.
 * @param {Bot[]} bots @param {View} view */
export function botsFor(bots, { options: { expansions, challenges, mode } }) {
  const contents = [...expansions, ...challenges, ...(mode && mode !== "standard" ? [mode] : [])];
  return bots.filter((bot) => contents.every((id) => bot.can_play?.includes(id) ?? true));
}

/** A request that the service may keep for its operator, whose key this browser may have.
 * @param {string} method @param {string} path @param {unknown} [body] */
export function asCreator(method, path, body) {
  // A header takes no other characters, and no key has them.
  const token = recall("operator_key", "")
    .trim()
    .replace(/[^ -~]/g, "?");
  return request(method, path, { body, token }).catch((error) => {
    if (token && error.code === "operator_key_required") error.code = "wrong_key";
    throw error;
  });
}

/**
 * Makes a game: a new one, a fork or an import.
 * @param {string} path @param {unknown} body
 * @returns {Promise<View>}
 */
export async function host(path, body) {
  const game = await asCreator("POST", path, body);
  keepKeys(game.id, { host: game.host_token, over: isOver(game) });
  return game;
}

/** Takes a seat, which is asked for events at the key moments only, or in a slow game never.
 * @param {View} game @param {number} seat @param {{name?: string, show_hand?: boolean}} [wishes] */
export async function sit({ id, options }, seat, { name = recall("name", ""), show_hand } = {}) {
  const preferences = options.slow ? undefined : { windows: "key" };
  const body = { seat, name: name.trim() || undefined, preferences, show_hand };
  const { token } = await request("POST", `${gamePath(id)}/seats`, { body });
  keepKeys(id, { seats: { ...keysOf(id).seats, [seat]: token } });
}
