/** One game as the service has it: its latest view, all its events, and this browser's tokens. */

import { Problem, request } from "../lib/api.js";
import { awaitsBot, gamePath, isOver } from "../lib/games.js";
import { followInbox } from "../lib/inbox.js";
import { forgetSeat, keysOf } from "../lib/memory.js";
import { notify } from "../lib/notices.js";
import { follow } from "../lib/stream.js";
import { language, t } from "../lib/words.js";
import { Clock } from "./clock.js";

/** @import { GameEvent, View } from "../types.js" */

const PATIENCE_SECONDS = 6;

export class Connection {
  /** From the first on, with no gap, and never fewer than `latest` has seen. @type {GameEvent[]} */
  events = [];
  latest = /** @type {View} */ ({ version: 0 });
  online = true;
  /** The seat whose view this is. @type {number | null} */
  seat = null;
  /** Once the game is over, its views and events show every hand. */
  revealed = false;
  /** Counts how often the events were read anew, with other words. */
  reading = 0;
  #stream = new AbortController();
  #heardAt = Date.now();

  onNews = () => {};

  /** @param {string} id @param {string} [path] for a tournament's game, which is only watched */
  constructor(id, path = gamePath(id)) {
    this.id = id;
    this.path = path;
    this.isHosted = path === gamePath(id);
    this.clock = new Clock(this);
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

  /** For what the host may do too. */
  get anyToken() {
    return this.token() ?? this.hostToken;
  }

  /** Whether the people draw real cards. */
  get isReal() {
    return this.latest.options.draws === "manual";
  }

  /** Whether a bot has been waited for much longer than it takes to think. */
  get botIsSlow() {
    const seconds = (Date.now() - this.#heardAt) / 1000 - this.latest.options.bot_seconds;
    return seconds > PATIENCE_SECONDS && this.online && awaitsBot(this.latest);
  }

  /** Whether events, or a change of seat, have overtaken the latest view. */
  get stale() {
    return this.latest.version < this.events.length || this.latest.you !== this.seat;
  }

  async open() {
    this.seat = this.seats[0] ?? null;
    await this.refresh();
    this.turnTo(this.seat);
    await this.clock.set();
  }

  /** Follows the game from a seat. @param {number | null} seat */
  turnTo(seat) {
    this.seat = seat;
    this.#stream.abort();
    this.#stream = new AbortController();
    if (!this.events.length) return;
    if (isOver(this.latest)) return this.#followAfterwards();
    const from = { token: this.token(), after: this.events.length, stop: this.#stream.signal };
    void follow(this.path, from, {
      onEvents: (events) => {
        this.#receive(events);
        this.onNews();
      },
      onConnection: (online) => this.#report(online),
      onRefused: (status) => {
        if (status === 401) this.#lose(seat);
        else if (status === 404) location.reload();
        else this.#report(false);
      },
    });
  }

  /** A stream closes at the end, but chat goes on, and a rematch may be asked for. */
  #followAfterwards() {
    this.#stream.abort();
    const stream = (this.#stream = new AbortController());
    const wishes = () => (this.isHosted ? [{ id: this.id, after: this.events.length }] : []);
    /** @param {import("../lib/inbox.js").News[]} news */
    const onNews = ([news]) => {
      if (!news) return;
      if (news.problem) return stream.abort();
      // With real cards, even the end can be undone.
      if (!isOver(news)) return location.reload();
      this.#receive(news.events);
      this.onNews();
    };
    void followInbox(wishes, onNews, { events: true, stop: stream.signal });
  }

  /** @returns {Promise<void>} */
  async refresh() {
    const { seat } = this;
    try {
      await this.#adopt(await this.#get(""));
    } catch (error) {
      if (!(error instanceof Problem && error.status === 401 && seat !== null)) throw error;
      this.#lose(seat);
      await this.refresh();
    }
  }

  record() {
    return request("GET", `${this.path}/record`);
  }

  /** @param {number} version @returns {Promise<View>} */
  async viewAt(version) {
    return version === this.latest.version ? this.latest : this.#get("", { at: version });
  }

  /**
   * A request that changes the game, and replies with the view and the events that it caused.
   * @param {string} method @param {string} route @param {unknown} [body] @param {string} [token]
   * @returns {Promise<any>} the reply
   */
  async change(method, route, body, token = this.anyToken) {
    const query = `${route.includes("?") ? "&" : "?"}text=${language}`;
    const { events, ...view } = await request(method, this.path + route + query, { token, body });
    if (view.you !== this.seat) return this.refresh().then(() => view);
    this.#receive(events);
    await this.#adopt(view);
    return view;
  }

  /** Of this browser's other seats, one that is waited for while the present one is not. */
  get seatToTurnTo() {
    const { waiting_for, seats } = this.latest;
    const due = this.seats.filter((seat) => waiting_for.includes(seat) && !seats[seat].bot);
    return due.some((seat) => seat === this.seat) ? undefined : due.at(0);
  }

  /** Gives a seat up, so that it is open again. @param {number} seat */
  async leave(seat) {
    // Or else the stream would report the seat as lost.
    this.#stream.abort();
    try {
      await request("DELETE", `${this.path}/seats/${seat}`, { token: this.token(seat) });
      this.#forget(seat);
    } finally {
      this.turnTo(this.seat);
    }
    await this.refresh();
  }

  /** @param {string} route @param {Record<string, any>} [query] @param {boolean} [reveal] */
  #get(route, query = {}, reveal = this.revealed) {
    const search = new URLSearchParams({ ...query, ...(reveal && { reveal: "true" }) });
    return request("GET", `${this.path}${route}?${search}`, { token: this.token() });
  }

  /** @param {number} after @param {boolean} [reveal] @returns {Promise<GameEvent[]>} a page */
  async #eventsAfter(after, reveal) {
    return (await this.#get("/events", { after, text: language }, reveal)).events;
  }

  /** Once the reader has chosen another language. */
  async reword() {
    this.#stream.abort();
    await this.#readAnew(this.events.length, this.revealed);
    this.turnTo(this.seat);
  }

  /** @param {number} version @param {boolean} reveal */
  async #readAnew(version, reveal) {
    const events = [];
    while (events.length < Math.max(version, this.events.length)) {
      events.push(...(await this.#eventsAfter(events.length, reveal)));
    }
    this.events = events;
    this.reading++;
  }

  /** Reads a finished game anew, if the service lets its hands be seen.
   * @param {View} end @returns {Promise<View>} */
  async #reveal(end) {
    this.#stream.abort();
    this.online = true;
    try {
      const view = await this.#get("", {}, true);
      await this.#readAnew(view.version, true);
      this.revealed = true;
      return view;
    } catch (error) {
      if (error instanceof Problem && [403, 409].includes(error.status)) return end;
      throw error;
    }
  }

  /** @param {View} view */
  async #adopt(view) {
    const ends = isOver(view) && !this.revealed;
    if (ends) view = await this.#reveal(view);
    while (this.events.length < view.version) {
      this.#receive(await this.#eventsAfter(this.events.length));
    }
    if (view.version >= this.latest.version && view.you === this.seat) this.latest = view;
    if (ends) this.#followAfterwards();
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
    if (online) void this.clock.set();
    this.onNews();
  }

  /** The seat was opened, so its token is of no more use. @param {number | null} seat */
  #lose(seat) {
    if (seat === null || seat !== this.seat) return;
    this.#forget(seat);
    notify(t("seat_lost"), "bad");
    this.turnTo(this.seat);
    this.onNews();
  }

  /** @param {number} seat */
  #forget(seat) {
    forgetSeat(this.id, seat);
    if (seat === this.seat) this.seat = this.seats[0] ?? null;
  }
}
