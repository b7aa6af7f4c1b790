/** The games that this browser has made or sat in. Those that wait for it come first, then the
 * unfinished ones, however old. */

import { Problem, request } from "../../lib/api.js";
import { callFor, notificationSwitch } from "../../lib/attention.js";
import { h } from "../../lib/dom.js";
import { gamePath, isOver } from "../../lib/games.js";
import { icon } from "../../lib/icons.js";
import { followInbox } from "../../lib/inbox.js";
import { forgetGame, forgetSeat, keysOf, knownGames, noteOver } from "../../lib/memory.js";
import { attempt } from "../../lib/notices.js";
import { t } from "../../lib/words.js";
import { sure } from "../forms/sure.js";
import { listOr } from "../frame.js";
import { company, gameLine } from "./game-line.js";

/** @import { News } from "../../lib/inbox.js" */
/** @import { View } from "../../types.js" */

const PAGE = 6;

export class OwnGames {
  /** Of those on show. @type {Map<string, View>} */
  #views = new Map();
  /** The latest of each game that is followed. @type {Map<string, News>} */
  #news = new Map();
  #following = new AbortController();
  #shown = PAGE;
  #removing = "";

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** Keeps them live from now on, even those that have become known since the last call. */
  follow() {
    this.#following.abort();
    this.#following = new AbortController();
    const how = { events: false, stop: this.#following.signal };
    void followInbox(
      () => this.#wishes(),
      (news) => this.#hear(news),
      how,
    );
  }

  #wishes() {
    const unfinished = this.#ranked().filter((id) => !keysOf(id).over);
    const ids = new Set([...this.#ranked(this.#shown), ...unfinished]);
    return [...ids].map((id) => ({ id, after: this.#news.get(id)?.version ?? 0 }));
  }

  /** @param {News[]} all */
  async #hear(all) {
    for (const news of all) {
      if (news.problem?.code === "no_such_game") forgetGame(news.id);
      else if (news.problem) this.#news.delete(news.id);
      else this.#news.set(news.id, news);
      if (!news.problem && isOver(news)) noteOver(news.id);
    }
    await this.load();
  }

  /** A game that turns out to be over or gone makes room for another, which is then fetched. */
  async load() {
    /** @param {string} id */
    const isDue = (id) => (this.#views.get(id)?.version ?? 0) < (this.#news.get(id)?.version ?? 1);
    const due = () => this.#ranked(this.#shown).filter(isDue);
    while (due().length) await Promise.all(due().map((id) => this.#fetch(id)));
    this.redraw();
    if (!this.#news.size) return;
    callFor(
      this.#onShow().flatMap((view) => {
        const title = callOf(view);
        return title ? { id: view.id, title, body: company(view) } : [];
      }),
    );
  }

  /** @param {string} id */
  async #fetch(id) {
    const [seat, token] = Object.entries(keysOf(id).seats ?? {})[0] ?? [];
    let view;
    try {
      view = await request("GET", gamePath(id), { token }).catch(unlessGone);
    } catch (error) {
      if (!(error instanceof Problem && error.status === 401 && token)) throw error;
      return forgetSeat(id, Number(seat));
    }
    if (!view) return forgetGame(id);
    // After a restored backup, the news may be ahead for good.
    if (view.version < (this.#news.get(id)?.version ?? 0)) this.#news.delete(id);
    this.#views.set(id, view);
    if (isOver(view)) noteOver(id);
  }

  /** @param {number} [most] */
  #ranked(most) {
    const games = knownGames();
    /** @param {string} id */
    const rank = (id) => {
      const waits = this.#news.get(id)?.waiting_for.some((seat) => games[id].seats?.[seat]);
      return waits ? 0 : games[id].over ? 2 : 1;
    };
    return Object.keys(games)
      .sort((a, b) => rank(a) - rank(b) || (games[b].visited ?? 0) - (games[a].visited ?? 0))
      .slice(0, most);
  }

  #onShow() {
    return this.#ranked(this.#shown).flatMap((id) => this.#views.get(id) ?? []);
  }

  content() {
    const views = this.#onShow();
    const onclick = () => {
      this.#shown += PAGE;
      this.follow();
      return attempt(() => this.load());
    };
    return [
      listOr(views.map(this.#item, this), t("your_games.none")),
      this.#ranked().length > this.#shown &&
        h("button", { onclick, "data-key": "more" }, t("more")),
      views.some((view) => keysOf(view.id).seats) && notificationSwitch(this.redraw),
    ];
  }

  /** @param {View} game */
  #item(game) {
    const { id } = game;
    const ask = (/** @type {string} */ about) => {
      this.#removing = about;
      this.redraw();
    };
    const remove = () => attempt(() => this.#remove(id));
    const asked = this.#removing === id;
    const props = { "data-key": "remove", title: t("remove"), "aria-label": t("remove") };
    const onclick = () => ask(asked ? "" : id);
    return h(
      "li",
      { "data-key": id },
      gameLine(game, callOf(game)),
      keysOf(id).host && h("button.quiet.square", { ...props, onclick }, icon("close")),
      asked && sure("remove", remove, onclick),
    );
  }

  /** @param {string} id */
  async #remove(id) {
    await request("DELETE", gamePath(id), { token: keysOf(id).host }).catch(unlessGone);
    forgetGame(id);
    await this.load();
  }
}

/** What a game wants of this browser, if anything. @param {View} view */
function callOf({ id, waiting_for, seats, rematch }) {
  const own = keysOf(id).seats ?? {};
  if (waiting_for.some((seat) => own[seat] && !seats[seat].bot && !seats[seat].open))
    return t("calling");
  return rematch && Object.keys(own).length && !(rematch in knownGames())
    ? t("rematch")
    : undefined;
}

/** @param {unknown} error */
function unlessGone(error) {
  if (!(error instanceof Problem && error.code === "no_such_game")) throw error;
}
