/** One game as the service has it: its latest view, all its events, and this browser's tokens. */

import { Problem, request } from "../lib/api.js";
import { gamePath, isOver } from "../lib/games.js";
import { keepKeys, keysOf } from "../lib/memory.js";
import { notify } from "../lib/notices.js";
import { follow } from "../lib/stream.js";
import { t } from "../lib/words.js";

/** @import { GameEvent, View } from "../types.js" */

export class Connection {
  /** From the first on, with no gap, and never fewer than `latest` has seen. @type {GameEvent[]} */
  events = [];
  latest = /** @type {View} */ ({ version: 0 });
  online = true;
  /** The seat whose view this is. @type {number | null} */
  seat = null;
  #stream = new AbortController();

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

  /** Looks at the game from a seat, and follows it from there. @param {number | null} [seat] */
  async open(seat = this.seats[0] ?? null) {
    this.seat = seat;
    this.#stream.abort();
    const { signal } = (this.#stream = new AbortController());
    await this.refresh();
    if (isOver(this.latest) || signal.aborted) return;
    const from = { token: this.token(), after: this.events.length, stop: signal };
    void follow(`${this.path}/stream`, from, {
      onEvents: (events) => {
        this.#receive(events);
        this.onNews();
      },
      onConnection: (online) => this.#report(online),
      onRefused: (status) => {
        if (status === 401) this.#leaveSeat().then(this.onNews, () => this.#report(false));
        else this.#report(false);
      },
    });
  }

  async refresh() {
    try {
      await this.#adopt(await this.#get(""));
    } catch (error) {
      if (!(error instanceof Problem && error.status === 401 && this.seat !== null)) throw error;
      await this.#leaveSeat();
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

  /** The host has opened the seat, so its token is of no more use. */
  async #leaveSeat() {
    const kept = Object.entries(keysOf(this.id).seats ?? {}).filter(
      ([seat]) => +seat !== this.seat,
    );
    keepKeys(this.id, { seats: Object.fromEntries(kept) });
    notify(t("seat_lost"), "bad");
    await this.open();
  }
}
