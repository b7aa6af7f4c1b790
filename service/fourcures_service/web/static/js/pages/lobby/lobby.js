/** The front page: a new game, one's own games, open tables, tournaments, and opening a record. */

import { request } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { offeredBots } from "../../lib/games.js";
import { icon } from "../../lib/icons.js";
import { rooted } from "../../lib/root.js";
import { t } from "../../lib/words.js";
import { backdrop } from "../../map/backdrop.js";
import { startLesson } from "../../table/teaching/script.js";
import { Sender } from "../forms/sender.js";
import { listOr, poll, shelf, showPage } from "../frame.js";
import { tournamentLine } from "../tournaments/summary.js";
import { NewGame } from "./new-game.js";
import { OpenTables } from "./open-tables.js";
import { OwnGames } from "./own-games.js";
import { RecordOpener } from "./record-opener.js";

/** @import { Summary } from "../tournaments/types.js" */

const TOURNAMENTS_SHOWN = 5;

/** @param {Element} root */
export async function showLobby(root) {
  const redraw = () => draw();
  const newGame = new NewGame(await offeredBots(), redraw);
  const [own, tables] = [new OwnGames(redraw), new OpenTables(redraw)];
  const opener = new RecordOpener(redraw);
  /** @type {Summary[]} */
  let tournaments = [];

  const lesson = new Sender(redraw);
  const learn = { "data-key": "learn", onclick: () => lesson.send(startLesson) };
  const real = { href: rooted("/real-table"), "data-key": "real" };
  const invitations = () =>
    h(
      "div.stack.learn",
      null,
      h("div.row", null, h("button", learn, icon("help"), t("lesson")), t("lesson.pitch")),
      lesson.refusal(),
      h("div.row", null, h("a.button", real, icon("share"), t("real")), t("real.pitch")),
    );

  const draw = showPage(root, () => [
    h(
      "div.hero",
      null,
      backdrop(),
      h("div.pitch", null, h("h1", null, t("headline")), h("p", null, t("pitch")), invitations()),
      newGame.form(),
    ),
    h(
      "div.shelves",
      null,
      shelf("your_games", own.content(), opener.content()),
      shelf("open_tables", tables.content()),
      shelf(
        "tournaments",
        listOr(tournaments.map(tournamentLine), t("tournaments.none")),
        h("a.button", { href: rooted("/tournaments"), "data-key": "all" }, t("all_tournaments")),
      ),
    ),
  ]);
  own.follow();
  // A visit to a game, here or in another tab, may have made one known.
  addEventListener("pageshow", ({ persisted }) => persisted && own.follow());
  addEventListener("storage", () => own.follow());
  void poll(async () => {
    const newest = request("GET", `/v1/tournaments?limit=${TOURNAMENTS_SHOWN}`);
    [{ tournaments }] = await Promise.all([newest, own.load(), tables.load()]);
    draw();
  }, 5);
}
