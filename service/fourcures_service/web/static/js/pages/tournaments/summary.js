/** A tournament's address, its state, and its line in a list. */

import { h } from "../../lib/dom.js";
import { rooted } from "../../lib/root.js";
import { comma, t } from "../../lib/words.js";
import { line, online } from "../frame.js";
import { whole } from "./figures.js";

/** @import { Summary } from "./types.js" */

/** @param {string} id */
export const tournamentPath = (id) => `/v1/tournaments/${encodeURIComponent(id)}`;

/** @param {string} id */
export const tournamentPage = (id) => rooted(`/tournaments/${encodeURIComponent(id)}`);

/** @param {Summary} tournament */
export function statusTag({ status }) {
  return h(
    "span.tag.status",
    null,
    t(`status.${status === "running" && !online ? "unknown" : status}`),
  );
}

/** @param {Summary} tournament */
export const played = ({ progress }) =>
  t("played", { played: whole(progress.played), total: whole(progress.total) });

/** @param {Summary} tournament */
export function tournamentLine(tournament) {
  const { id, teams, open, status } = tournament;
  const detail = [open && `${t("competition")} · `, played(tournament)];
  const link = line(
    tournamentPage(id),
    named(teams) || t(status === "running" ? "no_entries" : "no_entrants"),
    detail,
    statusTag(tournament),
  );
  return h("li", { "data-key": id }, link);
}

/** @param {string[]} teams */
function named(teams, most = 4) {
  return [...teams.slice(0, most), ...(teams.length > most ? ["…"] : [])].join(comma());
}
