/** A competition's teams by their latest entries, and each entrant's earlier ones. */

import { h } from "../../lib/dom.js";
import { language, t } from "../../lib/words.js";
import { columns, decimal, grid, interval, rateBar, table, teamName, whole } from "./figures.js";

/** @import { Entry, Tournament } from "./types.js" */

const FIGURES = ["win_rate", "interval", "games", "cures", "forfeits"];

/** @param {Entry[]} entries oldest first */
const latest = (entries) => [...new Map(entries.map((entry) => [entry.team, entry])).values()];

/** The teams whose bots are away, and have games to come. @param {Tournament} tournament */
export function absentees({ status, stage, entries = [] }) {
  const needed = (/** @type {Entry} */ entry) => stage === "open" || entry.status !== "finished";
  return latest(entries)
    .filter((entry) => status === "running" && !entry.connected && needed(entry))
    .map(({ team }) => team);
}

/** @param {Tournament} tournament */
export function leaderboard(tournament) {
  const { entries = [], stage } = tournament;
  const absent = absentees(tournament);
  /** @param {Entry} entry */
  const tag = ({ remote, team }) =>
    remote
      ? absent.includes(team) && h("span.tag.bad", null, t("not_connected"))
      : h("span.tag", null, t("yardstick"));
  const rows = latest(entries)
    .sort((a, b) => (a.rank ?? entries.length + 1) - (b.rank ?? entries.length + 1))
    .map((entry) => [entry.rank, [teamName(entry.team), " ", tag(entry)], ...figures(entry)]);
  if (!rows.length) return stage === "open" && h("p.muted", null, t("no_entries"));
  return grid("leaderboard", columns("rank", "team", ...FIGURES), rows);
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
