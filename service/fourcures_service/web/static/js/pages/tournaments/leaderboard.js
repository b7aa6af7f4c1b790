/** A competition's teams by their latest entries, and each entrant's earlier ones. */

import { h } from "../../lib/dom.js";
import { language, t } from "../../lib/words.js";
import { columns, decimal, grid, interval, rateBar, table, whole } from "./figures.js";

/** @import { Entry } from "./types.js" */

const FIGURES = ["win_rate", "interval", "games", "cures", "forfeits"];

/** @param {Entry[]} entries oldest first @param {boolean} running */
export function leaderboard(entries, running) {
  const latest = [...new Map(entries.map((entry) => [entry.team, entry])).values()];
  const score = (/** @type {Entry} */ entry) => (entry.games ? entry.win_rate : -1);
  latest.sort((a, b) => score(b) - score(a));
  const rows = latest.map((entry) => [
    entry.games ? 1 + latest.filter((other) => score(other) > score(entry)).length : "",
    h("div.row", null, h("b", null, entry.team), tag(entry, running)),
    ...figures(entry),
  ]);
  if (!rows.length) return h("p.muted", null, t("no_entries"));
  return grid("leaderboard", columns("rank", "team", ...FIGURES), rows);
}

/** @param {Entry} entry @param {boolean} running */
function tag({ remote, connected, status }, running) {
  if (!remote) return h("span.tag", null, t("yardstick"));
  const needed = running && (status === "waiting" || status === "playing");
  return needed && !connected && h("span.tag.bad", null, t("not_connected"));
}

/** @param {Entry} entry */
function figures(entry) {
  const { games, total, mean_cures, forfeits } = entry;
  const played = games === total ? whole(games) : `${whole(games)} / ${whole(total)}`;
  if (!games) return ["—", "", played, "", ""];
  return [rateBar(entry), interval(entry), played, decimal(mean_cures), whole(forfeits)];
}

/** @param {Entry[]} entries */
export function histories(entries) {
  const teams = [...new Set(entries.filter(({ remote }) => remote).map(({ team }) => team))];
  const folds = teams.sort().map((team) => {
    const rows = entries.filter((entry) => entry.team === team).map(historyRow);
    return h(
      "details",
      { "data-key": team },
      h("summary", null, team),
      table(team, columns("entry", "at", "state", ...FIGURES), rows),
    );
  });
  const heading = h("h2", null, t("histories"));
  return folds.length > 0 && h("section.stack.shelf", { "data-key": "histories" }, heading, folds);
}

/** @param {Entry} entry */
function historyRow(entry) {
  return [
    entry.final ? t("entry.final") : entry.attempt,
    new Date(entry.at).toLocaleString(language, { dateStyle: "short", timeStyle: "short" }),
    t(`entry.${entry.status}`),
    ...figures(entry),
  ];
}
