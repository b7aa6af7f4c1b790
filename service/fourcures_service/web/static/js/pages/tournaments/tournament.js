/** A tournament's page: its standings as they grow, and its games. */

import { request } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { asCreator } from "../../lib/games.js";
import { attempt } from "../../lib/notices.js";
import { rooted } from "../../lib/root.js";
import { language, t } from "../../lib/words.js";
import { Sender } from "../forms/sender.js";
import { sure } from "../forms/sure.js";
import { poll, showPage } from "../frame.js";
import { Games } from "./games.js";
import { settingName } from "./settings.js";
import { standingsTables } from "./standings.js";
import { played, statusTag, tournamentPath } from "./summary.js";
import { verdict } from "./verdict.js";

/** @import { Tournament } from "./types.js" */

/** @param {Element} root @param {string} id */
export async function showTournament(root, id) {
  const page = new TournamentPage(await request("GET", tournamentPath(id)), () => draw());
  const draw = showPage(root, () => page.content());
  await attempt(() => page.games.load());
  page.games.resume();
  void poll(() => page.refresh(), 2);
}

class TournamentPage {
  /** The phrase of the step that waits for a second click. */
  #asked = "";

  /** @param {Tournament} tournament @param {() => void} redraw */
  constructor(tournament, redraw) {
    this.tournament = tournament;
    this.path = tournamentPath(tournament.id);
    this.redraw = redraw;
    this.sender = new Sender(redraw);
    this.games = new Games(this.path, redraw);
  }

  async refresh() {
    // A cancelled tournament's last deals reach its standings a moment later.
    if (!["running", "cancelled"].includes(this.tournament.status)) return;
    this.tournament = await request("GET", this.path);
    await this.games.load();
  }

  content() {
    const { tournament } = this;
    const { status, progress, standings } = tournament;
    const settings = standings?.teams[0].by_setting ?? [];
    const bar = { max: progress.total, value: progress.played, "aria-label": t("tournament") };
    return h(
      "div.stack.tournament",
      null,
      h("a", { href: rooted("/tournaments") }, t("all_tournaments")),
      this.#heading(),
      this.#asked && status === "running" && this.#question(),
      this.sender.refusal(),
      settings.length === 1 && h("p", null, settingName(settings[0])),
      status === "running" && h("progress", bar),
      verdict(tournament),
      standings && standingsTables(standings, status === "finished"),
      standings && this.games.content(standings.teams),
    );
  }

  #heading() {
    const { tournament } = this;
    const report = rooted(`${this.path}/report?lang=${language}`);
    const onclick = () => this.#ask("cancel_tournament");
    return h(
      "div.row",
      null,
      h("h1.grow", null, t("tournament")),
      statusTag(tournament),
      h("span", null, played(tournament)),
      tournament.standings && h("a.button", { href: report, "data-key": "report" }, t("report")),
      tournament.status === "running" &&
        h("button.danger", { onclick, "data-key": "cancel" }, t("cancel_tournament")),
    );
  }

  /** @param {string} step */
  #ask(step) {
    this.#asked = step;
    this.redraw();
  }

  #question() {
    const cancel = async () => (this.tournament = await asCreator("DELETE", this.path));
    return sure(
      this.#asked,
      () => this.sender.send(cancel),
      () => this.#ask(""),
    );
  }
}
