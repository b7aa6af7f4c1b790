/** A tournament's page: its standings as they grow, and its games. A competition's is its leaderboard. */

import { request } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { asCreator } from "../../lib/games.js";
import { attempt } from "../../lib/notices.js";
import { rooted } from "../../lib/root.js";
import { comma, language, t } from "../../lib/words.js";
import { Sender } from "../forms/sender.js";
import { sure } from "../forms/sure.js";
import { poll, showPage } from "../frame.js";
import { Games } from "./games.js";
import { howToEnter, isHost } from "./invitation.js";
import { absentees, histories, leaderboard } from "./leaderboard.js";
import { settingName } from "./settings.js";
import { closerLooks, teamsTable } from "./standings.js";
import { played, statusTag, tournamentPath } from "./summary.js";
import { verdict } from "./verdict.js";

/** @import { Tournament } from "./types.js" */

/** The ways to end one, by their phrases: each a method and what follows the path.
 * @type {Record<string, string[]>} */
const ENDINGS = { close_competition: ["POST", "/close"], cancel_tournament: ["DELETE", ""] };

/** @param {Element} root @param {string} id */
export async function showTournament(root, id) {
  const page = new TournamentPage(await request("GET", tournamentPath(id)), () => draw());
  const draw = showPage(root, () => page.content());
  await attempt(() => page.loadGames());
  page.games.resume();
  void poll(() => page.refresh(), 2);
}

class TournamentPage {
  /** The ending that waits for a second click. */
  #asked = "";

  /** @param {Tournament} tournament @param {() => void} redraw */
  constructor(tournament, redraw) {
    this.tournament = tournament;
    this.path = tournamentPath(tournament.id);
    this.redraw = redraw;
    this.sender = new Sender(redraw);
    this.games = new Games(this.path, redraw);
  }

  /** While it runs, a competition's games are not listed, since none of them can be replayed. */
  get #secret() {
    const { status, stage, entries } = this.tournament;
    return status === "running" && Boolean(stage || entries?.length);
  }

  async refresh() {
    // A cancelled tournament's last deals reach its standings a moment later.
    if (!["running", "cancelled"].includes(this.tournament.status)) return;
    this.tournament = await request("GET", this.path);
    await this.loadGames();
  }

  async loadGames() {
    return this.#secret ? this.redraw() : this.games.load();
  }

  content() {
    const { tournament } = this;
    const { id, status, stage, progress, standings, entries = [] } = tournament;
    const running = status === "running";
    const settings = standings?.teams[0].by_setting ?? [];
    const bar = { max: progress.total, value: progress.played, "aria-label": t("tournament") };
    return h(
      "div.stack.tournament",
      null,
      h("a", { href: rooted("/tournaments") }, t("all_tournaments")),
      this.#heading(),
      h(
        "div.stack",
        null,
        this.#endings().includes(this.#asked) && this.#question(),
        this.sender.refusal(),
        settings.length === 1 && h("p", null, settingName(settings[0])),
        running && stage !== "open" && h("progress", bar),
        verdict(tournament),
      ),
      stage || entries.length ? leaderboard(tournament) : standings && teamsTable(standings.teams),
      running && stage === "open" && howToEnter(id),
      histories(entries),
      standings && closerLooks(standings, status === "finished"),
      standings && !this.#secret && this.games.content(standings.teams),
    );
  }

  #heading() {
    const { tournament } = this;
    const report = rooted(`${this.path}/report?lang=${language}`);
    return h(
      "div.row",
      null,
      h("h1.grow", null, t(tournament.open ? "competition" : "tournament")),
      statusTag(tournament),
      h("span", null, played(tournament)),
      tournament.standings && h("a.button", { href: report, "data-key": "report" }, t("report")),
      this.#endings().map((name) =>
        h("button.danger", { onclick: () => this.#ask(name), "data-key": name }, t(name)),
      ),
    );
  }

  #endings() {
    const { id, status, stage } = this.tournament;
    if (status !== "running" || (stage && !isHost(id))) return [];
    return Object.keys(ENDINGS).slice(stage === "open" ? 0 : 1);
  }

  /** @param {string} ending */
  #ask(ending) {
    this.#asked = ending;
    this.redraw();
  }

  #question() {
    const [method, route] = ENDINGS[this.#asked];
    const teams = this.#asked === "close_competition" ? absentees(this.tournament) : [];
    const end = async () => {
      await asCreator(method, this.path + route);
      await this.refresh();
    };
    return sure(
      this.#asked,
      () => this.sender.send(end),
      () => this.#ask(""),
      teams.length > 0 && t("close_competition.absent", { teams: teams.join(comma()) }),
    );
  }
}
