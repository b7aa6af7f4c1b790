/**
 * A tournament's games, each of which can be replayed. The filter and the reader's place are kept in
 * the address, so that Back from a replay finds them again.
 */

import { goTo } from "../../lib/aim.js";
import { request } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { attempt } from "../../lib/notices.js";
import { phrases, t } from "../../lib/words.js";
import { Fields, pair } from "../forms/fields.js";
import { query } from "../frame.js";
import { columns, grid, teamName, whole } from "./figures.js";
import { settingName } from "./settings.js";

/** @import { Result, Standing } from "./types.js" */

const PAGE = 25;
const MOST_A_REQUEST = 1000;

export class Games {
  /** @type {Result[]} */
  #found = [];
  /** The number of the last game that was looked at, and whether any follow. */
  #searched = { after: 0, more: true };

  /** @param {string} path @param {() => void} redraw */
  constructor(path, redraw) {
    const asked = Object.fromEntries(new URLSearchParams(location.search));
    const { team = "", setting = "", status = "" } = asked;
    this.path = path;
    this.redraw = redraw;
    this.shown = Number(asked.shown) || PAGE;
    this.filter = new Fields({ team, setting, status }, () => {
      [this.#found, this.#searched] = [[], { after: 0, more: true }];
      return this.#show(PAGE);
    });
  }

  /** Fetches until enough are on show, or no more have been played. */
  async load() {
    while (this.#found.length < this.shown) {
      const searched = this.#searched;
      const limit = Math.min(MOST_A_REQUEST, this.shown - this.#found.length);
      const asked = query({ ...this.filter.values, after: searched.after, limit });
      const { games, next } = await request("GET", `${this.path}/games${asked}`);
      if (searched !== this.#searched) continue;
      this.#found.push(...games);
      this.#searched = { after: next ?? games.at(-1)?.game ?? searched.after, more: next !== null };
      if (next === null) break;
    }
    this.redraw();
  }

  /** Brings the game that was last replayed into sight. */
  resume() {
    const button = document.getElementById(location.hash.slice(1));
    button?.scrollIntoView({ block: "center" });
    button?.focus({ preventScroll: true });
  }

  /** @param {Standing[]} teams */
  content(teams) {
    const names = ["game", "team", "result", "replay", "cures", "turns", "deal"];
    const headings = [...columns(...names), t("option.setting")];
    const onclick = () => this.#show(this.#found.length + PAGE);
    const { more } = this.#searched;
    const rows = this.#found.map(this.#row, this);
    return [
      grid("games", headings, rows, { above: this.#filters(teams) }),
      !more && this.#found.length === 0 && h("p.muted", null, t("no_match")),
      more && h("button", { onclick, "data-key": "more" }, t("more")),
    ];
  }

  /** @param {Standing[]} teams */
  #filters(teams) {
    const { filter } = this;
    const any = ["", t("any")];
    const settings = teams[0].by_setting.map((setting, at) => [`${at}`, settingName(setting)]);
    const chosen = settings[filter.values.setting] ?? any;
    return [
      pair(
        filter.select("team", [any, ...teams.map(({ team }) => [team, team]).sort()]),
        filter.select("status", [any, ...phrases("status", ["won", "lost", "abandoned"])]),
      ),
      settings.length > 1 &&
        h(
          "details",
          null,
          h("summary", null, t("labelled", { label: t("option.setting"), text: chosen[1] })),
          filter.radios("setting", [any, ...settings]),
        ),
    ];
  }

  /** @param {Result} result */
  #row(result) {
    const { game, team, deal, status, loss, cures, turns } = result;
    const tag = h(
      "span.tag",
      { class: status === "won" ? "good" : "bad", title: loss && t(`loss.${loss}`) },
      t(`status.${status}`),
    );
    const onclick = () => {
      this.#keepPlace(`#game-${game}`);
      return goTo(`${location.pathname}/games/${game}`);
    };
    const props = { onclick, id: `game-${game}`, "data-key": `watch-${game}` };
    const replay = h("button.small", props, icon("play"), t("replay"));
    return [
      whole(game),
      teamName(team),
      tag,
      replay,
      cures,
      turns,
      whole(deal),
      settingName(result),
    ];
  }

  /** @param {number} count */
  #show(count) {
    this.shown = count;
    this.#keepPlace("");
    return attempt(() => this.load());
  }

  /** @param {string} hash */
  #keepPlace(hash) {
    const asked = query({ ...this.filter.values, shown: this.shown > PAGE && this.shown });
    history.replaceState(null, "", location.pathname + asked + hash);
  }
}
