/** A game's clock, on the service's time, whatever the device believes. */

import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { isOver, pace } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { attempt } from "../lib/notices.js";

/** @import { Connection } from "./connection.js" */

const HURRY_SECONDS = 15;

export class Clock {
  /** How far the service's time is ahead of the device's, in milliseconds. */
  #lead = 0;

  /** @param {Connection} game */
  constructor(game) {
    this.game = game;
  }

  /** Reads the service's time, and tells it how long this reader watches before deciding. */
  async set() {
    const { game } = this;
    if (!game.latest.options.move_seconds || isOver(game.latest)) return;
    await attempt(async () => {
      const asked = Date.now();
      const { now } = await request("GET", "/v1/time");
      this.#lead = Date.parse(now) - (asked + Date.now()) / 2;
      const body = { watch_seconds: pace() };
      for (const seat of game.seats) {
        if ((game.latest.seats[seat].preferences.watch_seconds ?? 0) === pace()) continue;
        const path = `${game.path}/seats/${seat}/preferences`;
        await request("PUT", path, { token: game.token(seat), body });
      }
    });
  }

  /** Never more than a decision's time: the rest is for watching. Null if no clock runs. */
  get secondsLeft() {
    const { deadline, options } = this.game.latest;
    if (!deadline || !options.move_seconds) return null;
    const seconds = (Date.parse(deadline) - Date.now() - this.#lead) / 1000;
    return Math.max(0, Math.min(seconds, options.move_seconds));
  }

  /** Whether this reader's own time to decide is passing. */
  get runsForMe() {
    const { you, waiting_for, options } = this.game.latest;
    const left = this.secondsLeft;
    const started = left !== null && left < (options.move_seconds ?? 0);
    return started && you !== null && waiting_for.includes(you);
  }

  face() {
    if (this.secondsLeft === null) return null;
    const seconds = Math.round(this.secondsLeft);
    const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    const time = parts
      .map((part) => `${part}`.padStart(2, "0"))
      .join(":")
      .replace(/^00:0?/, "");
    const props = { role: "timer", class: seconds < HURRY_SECONDS && "bad" };
    return h("span.tag", props, icon("clock"), time);
  }
}
