/** The form that starts a tournament. Every team plays every combination of the ticked settings. */

import { goTo } from "../../lib/aim.js";
import { catalogue } from "../../lib/catalogue.js";
import { h } from "../../lib/dom.js";
import { asCreator } from "../../lib/games.js";
import { icon } from "../../lib/icons.js";
import { nameOf, phrases, t } from "../../lib/words.js";
import { numbers } from "../forms/choices.js";
import { Contents } from "../forms/contents.js";
import { Fields, fold } from "../forms/fields.js";
import { Sender } from "../forms/sender.js";
import { whole } from "./figures.js";
import { keepInvitation } from "./invitation.js";
import { tournamentPage } from "./summary.js";

/** @import { Bot } from "../../types.js" */

export class NewTournament {
  /** @param {Bot[]} bots @param {() => void} redraw */
  constructor(bots, redraw) {
    this.bots = bots;
    this.sender = new Sender(redraw);
    this.contents = new Contents(redraw);
    const flags = { open: false, cross_play: false, sprt: false };
    this.fields = new Fields({ ...flags, games: "100", more_teams: "", seed: "" }, redraw);
  }

  get #lists() {
    const { contents } = this;
    const teams = contents.playedBy(this.bots).map((name) => [name, name]);
    return {
      teams: { choices: teams, usual: 2, passed: 1 }, // The strongest takes too long for a first try.
      players: { choices: numbers(contents.range(catalogue.seats)), usual: 1 },
      epidemics: { choices: numbers(contents.range(catalogue.epidemics)), usual: 1 },
      hands: { choices: phrases("hands", ["open", "private"]), usual: 0 },
      talk: { choices: phrases("talk", ["free", "none"]), usual: 1 },
    };
  }

  form() {
    const { fields, sender, contents } = this;
    const lists = this.#lists;
    const options = this.#options();
    const { open, sprt } = options;
    const each = gamesEach(options);
    const total = each * teamCount(options);
    const ready = open ? each > 0 : total > 0;
    const size = t(open ? "games_each" : "games_in_all", { total: whole(open ? each : total) });
    const start = { "data-key": "start", disabled: sender.busy || !ready };
    const fixed = open || teamCount(options) !== 2;
    return h(
      "form.sheet.stack.new-tournament",
      { onsubmit: sender.submit(() => this.#start()) },
      h("h2", null, t("new_tournament")),
      fields.flag("open", t("option.open.note")),
      fields.several(
        "teams",
        lists.teams,
        t(open ? "several.teams.yardsticks" : "several.teams.note"),
      ),
      fields.input("games", { type: "number", min: 1, required: true }),
      fields.several("players", lists.players),
      fields.several("epidemics", lists.epidemics),
      fields.several("hands", lists.hands, t("several.hands.note")),
      fold(
        "more_options",
        fields.several("talk", lists.talk),
        fields.input("more_teams", { placeholder: "heuristic+random" }),
        fields.flag("cross_play", t("option.cross_play.note")),
        fields.flag("sprt", t("option.sprt.note"), { disabled: fixed, checked: sprt }),
        !open && fields.input("seed", { placeholder: t("optional") }),
      ),
      contents.expansions(),
      contents.modes(),
      contents.rival && fields.select("terrorist", lists.teams.choices, nameOf(contents.rival)),
      h("p.muted", null, ready ? size : t("tick_some")),
      sender.refusal(),
      h("button.primary.start", start, icon("play"), t("start_tournament")),
    );
  }

  #options() {
    const { fields, contents } = this;
    const lists = this.#lists;
    const { open, games, more_teams, cross_play, sprt, seed } = fields.values;
    const hands = fields.ticked("hands", lists.hands);
    const teams = [...fields.ticked("teams", lists.teams), more_teams.trim()].filter(Boolean);
    return {
      open,
      teams,
      games: Number(games),
      players: fields.ticked("players", lists.players).map(Number),
      epidemics: fields.ticked("epidemics", lists.epidemics).map(Number),
      hands: hands.length ? hands : null,
      talk: fields.ticked("talk", lists.talk),
      ...contents.options(),
      terrorist: contents.rival && fields.among("terrorist", lists.teams.choices),
      cross_play,
      sprt: sprt && !open && teamCount({ teams, cross_play }) === 2,
      seed: (!open && seed) || null,
    };
  }

  async #start() {
    const { id, invitation } = await asCreator("POST", "/v1/tournaments", this.#options());
    if (invitation) keepInvitation(id, invitation);
    await goTo(tournamentPage(id));
  }
}

/** @param {{teams: string[], cross_play: boolean}} options */
function teamCount({ teams: { length }, cross_play }) {
  return cross_play ? (length * (length + 1)) / 2 : length;
}

/** @param {Record<string, any>} options */
function gamesEach({ games, players, epidemics, hands, talk }) {
  return games * players.length * epidemics.length * (hands?.length ?? 1) * talk.length;
}
