/** The listed games, which anybody may join or watch, and their filters. */

import { request } from "../../lib/api.js";
import { catalogue } from "../../lib/catalogue.js";
import { h } from "../../lib/dom.js";
import { attempt } from "../../lib/notices.js";
import { contentName, phrases, t } from "../../lib/words.js";
import { levels, numbers, widest } from "../forms/choices.js";
import { Fields, fold, pair } from "../forms/fields.js";
import { listOr, query } from "../frame.js";
import { gameLine } from "./game-line.js";

/** @import { View } from "../../types.js" */

const PAGE = 10;

export class OpenTables {
  /** @type {View[]} */
  #games = [];
  #shown = PAGE;
  #more = false;
  #loads = 0;
  #filter = new Fields({}, () => {
    this.#shown = PAGE;
    return attempt(() => this.load());
  });

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  async load() {
    const load = ++this.#loads;
    const games = [];
    let after;
    do {
      const limit = Math.min(100, this.#shown - games.length);
      const asked = query({ ...this.#filter.values, limit, after });
      const page = await request("GET", `/v1/games${asked}`);
      games.push(...page.games);
      after = page.next;
    } while (after && games.length < this.#shown);
    if (load !== this.#loads) return;
    [this.#games, this.#more] = [games, Boolean(after)];
    this.redraw();
  }

  content() {
    const filtered = Object.values(this.#filter.values).some(Boolean);
    const lines = this.#games.map((game) => h("li", { "data-key": game.id }, gameLine(game)));
    const onclick = () => {
      this.#shown += PAGE;
      return attempt(() => this.load());
    };
    return [
      (filtered || lines.length > 0) && fold("filter", pair(this.#filters())),
      listOr(lines, t(filtered ? "no_match" : "open_tables.none")),
      this.#more && h("button", { onclick, "data-key": "more" }, t("more")),
    ];
  }

  #filters() {
    /** @param {{id: string}[]} [additions] */
    const named = (additions = []) => additions.map(({ id }) => [id, contentName(id)]);
    const choices = {
      open_seats: ["1", "2", "3"].map((count) => [count, t("at_least", { count })]),
      players: numbers(widest(catalogue.seats)),
      epidemics: levels(widest(catalogue.epidemics)),
      hands: phrases("hands", ["open", "private"]),
      clock: phrases("clock", ["true", "false"]),
      expansion: named(catalogue.expansions),
      challenge: named(catalogue.challenges),
    };
    return Object.entries(choices)
      .filter(([, some]) => some.length)
      .map(([name, some]) => this.#filter.select(name, [["", t("any")], ...some]));
  }
}
