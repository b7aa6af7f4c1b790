/** Every tournament, newest first and page by page, beside the form that starts one. */

import { request } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { offeredBots } from "../../lib/games.js";
import { rooted } from "../../lib/root.js";
import { t } from "../../lib/words.js";
import { listOr, poll, query, showPage } from "../frame.js";
import { NewTournament } from "./new-tournament.js";
import { tournamentLine } from "./summary.js";

const PAGE = 12;

/** @param {Element} root */
export async function showTournaments(root) {
  const after = new URLSearchParams(location.search).get("after");
  const fetchPage = () => request("GET", `/v1/tournaments${query({ after, limit: PAGE })}`);
  const form = new NewTournament(await offeredBots(), () => draw());
  let page = await fetchPage();

  /** @param {string} name @param {string} [cursor] */
  const link = (name, cursor) =>
    h(
      "a.button",
      { href: rooted(`/tournaments${query({ after: cursor })}`), "data-key": name },
      t(name),
    );
  const list = () =>
    h(
      "section.stack",
      { "data-key": "tournaments" },
      h("h1", null, t("tournaments")),
      listOr(page.tournaments.map(tournamentLine), t("tournaments.none")),
      h("nav.row", null, after && link("newest"), page.next && link("older", page.next)),
    );
  const draw = showPage(root, () => h("div.tournaments", null, list(), form.form()));
  void poll(async () => {
    page = await fetchPage();
    draw();
  }, 5);
}
