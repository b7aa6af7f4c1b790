/** One game as the service has it: its latest view, all its events, and this browser's tokens. */

import { Problem, request } from "../lib/api.js";
import { gamePath, isOver } from "../lib/games.js";
import { keepKeys, keysOf } from "../lib/memory.js";
import { notify } from "../lib/notices.js";
import { follow } from "../lib/stream.js";
import { t } from "../lib/words.js";

/** @import { GameEvent, View } from "../types.js" */

const PATIENCE_SECONDS = 6;

export class Connection {
  /** From the first on, with no gap, and never fewer than `latest` has seen. @type {GameEvent[]} */
  events = [];
  latest = /** @type {View} */ ({ version: 0 });
  online = true;
  /** The seat whose view this is. @type {number | null} */
  seat = null;
  #stream = new AbortController();
  #heardAt = Date.now();

  /** @param {string} id @param {() => void} onNews */
  constructor(id, onNews) {
    this.id = id;
    this.path = gamePath(id);
    this.onNews = onNews;
  }

  /** This browser's seats: several, if people share the screen. */
  get seats() {
    return Object.keys(keysOf(this.id).seats ?? {}).map(Number);
  }

  get hostToken() {
    return keysOf(this.id).host;
  }

  /** @param {number | null} [seat] */
  token(seat = this.seat) {
    return seat === null ? undefined : keysOf(this.id).seats?.[seat];
  }

  /** Whether a bot has been waited for much longer than it takes to think. */
  get botIsSlow() {
    const { waiting_for, seats, options } = this.latest;
    const seconds = (Date.now() - this.#heardAt) / 1000 - options.bot_seconds;
    return seconds > PATIENCE_SECONDS && this.online && waiting_for.some((seat) => seats[seat].bot);
  }

  /** Whether events, or a change of seat, have overtaken the latest view. */
  get stale() {
    return this.latest.version < this.events.length || this.latest.you !== this.seat;
  }

  async open() {
    this.seat = this.seats[0] ?? null;
    await this.refresh();
    this.turnTo(this.seat);
  }

  /** Follows the game from a seat. @param {number | null} seat */
  turnTo(seat) {
    this.seat = seat;
    this.#stream.abort();
    this.#stream = new AbortController();
    if (!this.events.length || isOver(this.latest)) return;
    const from = { token: this.token(), after: this.events.length, stop: this.#stream.signal };
    void follow(`${this.path}/stream`, from, {
      onEvents: (events) => {
        this.#receive(events);
        this.onNews();
      },
      onConnection: (online) => this.#report(online),
      onRefused: (status) => {
        if (status === 401) this.#leave(seat);
        else this.#report(false);
      },
    });
  }

  /** @returns {Promise<void>} */
  async refresh() {
    const { seat } = this;
    try {
      await this.#adopt(await this.#get(""));
    } catch (error) {
      if (!(error instanceof Problem && error.status === 401 && seat !== null)) throw error;
      this.#leave(seat);
      await this.refresh();
    }
  }

  /** @param {number} version @returns {Promise<View>} */
  async viewAt(version) {
    return version === this.latest.version ? this.latest : this.#get(`?at=${version}`);
  }

  /**
   * A request that changes the game, and replies with the view and the events that it caused.
   * @param {string} method @param {string} route @param {unknown} [body] @param {string} [token]
   */
  async change(method, route, body, token = this.token()) {
    const { events, ...view } = await request(method, this.path + route, { token, body });
    if (view.you !== this.seat) return this.refresh();
    this.#receive(events);
    await this.#adopt(view);
  }

  /** Of this browser's other seats, one that is waited for while the present one is not. */
  get seatToTurnTo() {
    const { waiting_for, seats } = this.latest;
    const due = this.seats.filter((seat) => waiting_for.includes(seat) && !seats[seat].bot);
    return due.some((seat) => seat === this.seat) ? undefined : due.at(0);
  }

  /** @param {string} query */
  #get(query) {
    return request("GET", this.path + query, { token: this.token() });
  }

  /** @param {View} view */
  async #adopt(view) {
    while (this.events.length < view.version) {
      this.#receive((await this.#get(`/events?after=${this.events.length}`)).events);
    }
    if (view.version >= this.latest.version && view.you === this.seat) this.latest = view;
  }

  /** Replies and the stream overlap, and either may come first. @param {GameEvent[]} events */
  #receive(events) {
    this.#heardAt = Date.now();
    for (const event of events) {
      if (event.version === this.events.length + 1) this.events.push(event);
    }
  }

  /** @param {boolean} online */
  #report(online) {
    if (online === this.online) return;
    this.online = online;
    this.onNews();
  }

  /** The host has opened the seat, so its token is of no more use. @param {number | null} seat */
  #leave(seat) {
    if (seat !== this.seat) return;
    const others = this.seats.filter((other) => other !== seat);
    keepKeys(this.id, {
      seats: Object.fromEntries(others.map((other) => [other, this.token(other) ?? ""])),
    });
    notify(t("seat_lost"), "bad");
    this.turnTo(others[0] ?? null);
    this.onNews();
  }
}
