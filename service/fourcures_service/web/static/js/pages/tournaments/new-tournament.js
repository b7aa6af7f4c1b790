/** The form that starts a tournament. Every team plays every combination of the ticked settings. */

import { goTo } from "../../lib/aim.js";
import { catalogue, ofBaseGame } from "../../lib/catalogue.js";
import { h } from "../../lib/dom.js";
import { asCreator } from "../../lib/games.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/words.js";
import { numbers, phrases } from "../forms/choices.js";
import { Fields, fold } from "../forms/fields.js";
import { Sender } from "../forms/sender.js";
import { whole } from "./figures.js";
import { tournamentPage } from "./summary.js";

/** @import { Bot } from "../../types.js" */

export class NewTournament {
  #seats = ofBaseGame(catalogue.seats)[0];
  #epidemics = ofBaseGame(catalogue.epidemics)[0];

  /** @param {Bot[]} bots @param {() => void} redraw */
  constructor(bots, redraw) {
    this.bots = bots;
    this.sender = new Sender(redraw);
    const values = {
      teams: bots.slice(0, 2).map(({ name }) => name),
      games: "100",
      players: [`${this.#seats.min}`],
      epidemics: [`${this.#epidemics.min}`],
      hands: [],
      cross_play: false,
      sprt: false,
      seed: "",
    };
    this.fields = new Fields(values, redraw);
  }

  form() {
    const { fields, sender } = this;
    const total = this.#total();
    const twoTeams = this.#teamCount() === 2;
    const start = { "data-key": "start", disabled: sender.busy || !total };
    return h(
      "form.sheet.stack.new-tournament",
      { onsubmit: sender.submit(() => this.#start()) },
      h("h2", null, t("new_tournament")),
      fields.several(
        "teams",
        this.bots.map(({ name }) => [name, name]),
        t("several.teams.note"),
      ),
      fields.input("games", { type: "number", min: 1, required: true }),
      fields.several("players", numbers(this.#seats)),
      fields.several("epidemics", numbers(this.#epidemics)),
      fields.several("hands", phrases("hands", ["open", "private"]), t("several.hands.note")),
      fold(
        "more_options",
        fields.flag("cross_play", t("option.cross_play.note")),
        fields.flag("sprt", t("option.sprt.note"), {
          disabled: !twoTeams,
          checked: this.#stopsEarly(),
        }),
        fields.input("seed", { placeholder: t("optional") }),
      ),
      h("p.muted.total", null, total ? t("games_in_all", { total: whole(total) }) : t("tick_some")),
      sender.refusal(),
      h("button.primary.start", start, icon("play"), t("start_tournament")),
    );
  }

  #teamCount() {
    const { teams, cross_play } = this.fields.values;
    return cross_play ? (teams.length * (teams.length + 1)) / 2 : teams.length;
  }

  #stopsEarly() {
    return this.fields.values.sprt && this.#teamCount() === 2;
  }

  #total() {
    const { games, players, epidemics, hands } = this.fields.values;
    const settings = players.length * epidemics.length * (hands.length || 1);
    return Math.max(0, this.#teamCount() * settings * Math.floor(games));
  }

  async #start() {
    const { teams, games, players, epidemics, hands, cross_play, seed } = this.fields.values;
    const { id } = await asCreator("POST", "/v1/tournaments", {
      teams,
      games: Number(games),
      players: players.map(Number),
      epidemics: epidemics.map(Number),
      hands: hands.length ? hands : null,
      cross_play,
      sprt: this.#stopsEarly(),
      seed: seed || null,
    });
    await goTo(tournamentPage(id));
  }
}
