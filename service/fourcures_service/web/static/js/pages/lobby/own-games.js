/** The games that this browser has made or sat in. Unfinished ones come first, however old. */

import { Problem, request } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { gamePath, isOver } from "../../lib/games.js";
import { icon } from "../../lib/icons.js";
import { forgetGame, keysOf, knownGames, noteOver } from "../../lib/memory.js";
import { attempt } from "../../lib/notices.js";
import { t } from "../../lib/words.js";
import { sure } from "../forms/sure.js";
import { listOr } from "../frame.js";
import { gameLine } from "./game-line.js";

/** @import { View } from "../../types.js" */

const PAGE = 6;

export class OwnGames {
  /** @type {Map<string, View>} */
  #views = new Map();
  #shown = PAGE;
  #removing = "";

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** A game that turns out to be over or gone makes room for another, which is then fetched. */
  async load() {
    const unseen = () => ranked(this.#shown).filter((id) => !this.#views.has(id));
    while (unseen().length) await Promise.all(unseen().map((id) => this.#fetch(id)));
    this.redraw();
  }

  /** Forgets what it has fetched, which a visit to a game has outdated. */
  reload() {
    this.#views.clear();
    return this.load();
  }

  /** @param {string} id */
  async #fetch(id) {
    const view = await request("GET", gamePath(id)).catch(unlessGone);
    if (!view) return forgetGame(id);
    this.#views.set(id, view);
    if (isOver(view)) noteOver(id);
  }

  content() {
    const views = ranked(this.#shown).flatMap((id) => this.#views.get(id) ?? []);
    const onclick = () => {
      this.#shown += PAGE;
      return attempt(() => this.load());
    };
    return [
      listOr(views.map(this.#item, this), t("your_games.none")),
      ranked().length > this.#shown && h("button", { onclick, "data-key": "more" }, t("more")),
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
      gameLine(game),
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

/** @param {number} [most] */
function ranked(most) {
  return Object.entries(knownGames())
    .sort(([, a], [, b]) => +!!a.over - +!!b.over || (b.visited ?? 0) - (a.visited ?? 0))
    .slice(0, most)
    .map(([id]) => id);
}

/** @param {unknown} error */
function unlessGone(error) {
  if (!(error instanceof Problem && error.code === "no_such_game")) throw error;
}
