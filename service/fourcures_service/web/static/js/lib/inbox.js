/** Following games through the inbox, which unlike a stream takes many, and outlasts a game's end. */

import { Problem, request } from "./api.js";
import { POLL_MS, Watchdog, inSight } from "./stream.js";
import { language } from "./words.js";

/**
 * @typedef {{id: string, after: number, token?: string}} Wish
 *
 * @typedef {object} News
 * @property {string} id
 * @property {number} version
 * @property {import("../types.js").View["status"]} status
 * @property {number[]} waiting_for
 * @property {import("../types.js").GameEvent[]} events
 * @property {{code: string}} [problem] in place of all but `id`
 */

const WAIT_SECONDS = 40;
const MOST_GAMES = 500;

/** @param {Wish[]} games @param {{events: boolean, wait?: number, signal?: AbortSignal}} how
 * @returns {Promise<News[]>} */
async function readInbox(games, { events, wait, signal }) {
  const body = { games: games.slice(0, MOST_GAMES), events, wait };
  return (await request("POST", `/v1/inbox?text=${language}`, { body, signal })).games;
}

/**
 * Hands on the news until `stop` fires. As with a stream, a hidden tab holds no connection.
 * @param {() => Wish[]} wishes
 * @param {(news: News[]) => unknown} onNews
 * @param {{events: boolean, stop: AbortSignal}} how
 */
export async function followInbox(wishes, onNews, { events, stop }) {
  let longestWait = WAIT_SECONDS;
  while (!stop.aborted && wishes().length) {
    const watchdog = new Watchdog(stop);
    const wait = document.hidden ? 0 : longestWait;
    let pauses = !wait;
    try {
      const news = await readInbox(wishes(), { events, wait, signal: watchdog.signal });
      await onNews(news);
      pauses ||= news.some(({ problem }) => problem);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // The operator may allow only shorter waits.
      if (error.status === 422) longestWait = 0;
      pauses ||= !watchdog.signal.aborted;
    } finally {
      watchdog.dismiss();
    }
    if (pauses) await inSight(POLL_MS);
  }
}
