/** A tournament's figures: by team, pair by pair, by setting, and along each swept parameter. */

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { columns, decimal, grid, interval, rate, rateBar, teamName, whole } from "./figures.js";
import { settingName } from "./settings.js";

/** @import { Difference, Pair, Standing, Standings, Sweep } from "./types.js" */

/** @param {Standing[]} teams */
export function teamsTable(teams) {
  const rows = teams.map((team) => [
    teamName(team.team),
    rateBar(team),
    interval(team),
    whole(team.games),
    decimal(team.mean_cures),
    decimal(team.mean_outbreaks),
    whole(team.forfeits),
  ]);
  const names = ["team", "win_rate", "interval", "games", "cures", "outbreaks", "forfeits"];
  return grid("standings", columns(...names), rows);
}

/**
 * @param {Standings} standings
 * @param {boolean} finished a verdict holds for the whole sample only, so none is given before
 */
export function closerLooks(standings, finished) {
  const { teams, comparisons, sweeps = [], terrorist } = standings;
  // Twenty entrants make 190 pairs, which would bury a live leaderboard.
  const unpaired = (finished && standings.unpaired_comparisons) || [];
  const cures = [...comparisons, ...unpaired].flatMap((pair) =>
    pair.cures ? { ...pair, ...pair.cures } : [],
  );
  return [
    sweeps.map((sweep) => sweepTable(sweep, teams)),
    pairsTable("comparisons", comparisons, rate, finished),
    pairsTable("unpaired", unpaired, rate, finished),
    pairsTable("cure_differences", cures, decimal, finished),
    terrorist && rivalTable(terrorist),
    teams[0].by_setting.length > 1 && settingsTable(teams),
  ];
}

/**
 * @param {string} name @param {(Pair & Difference)[]} pairs
 * @param {(difference: number) => string} write @param {boolean} finished
 */
function pairsTable(name, pairs, write, finished) {
  const rows = pairs.map((pair) => [
    teamName(`${pair.first} − ${pair.second}`),
    write(pair.difference),
    interval(pair, write),
    ...(finished
      ? [pair.better ? teamName(t("is_better", { team: pair.better })) : t("too_close")]
      : []),
  ]);
  const names = ["pair", "difference", "interval", ...(finished ? ["verdict"] : [])];
  return rows.length > 0 && grid(name, columns(...names), rows);
}

/** @param {Standing[]} teams */
function settingsTable(teams) {
  const rows = teams[0].by_setting.map((setting, index) => [
    h("div.wraps", null, settingName(setting)),
    ...teams.map(({ by_setting: { [index]: row } }) =>
      row?.games ? [h("b", null, rate(row.win_rate)), h("small", null, interval(row))] : "—",
    ),
  ]);
  return grid(
    "by_setting",
    [t("option.setting"), ...teams.map(({ team }) => teamName(team))],
    rows,
  );
}

/** @param {NonNullable<Standings["terrorist"]>} rival */
function rivalTable({ bot, against }) {
  const rows = against.map((row) => [teamName(row.team), rateBar(row), interval(row)]);
  const title = t("rival_wins", { bot });
  return grid("rival_wins", columns("team", "win_rate", "interval"), rows, { title });
}

/** In the parameter's order, so that the bars draw its curve.
 * @param {Sweep} sweep @param {Standing[]} teams */
function sweepTable({ parameter, series }, teams) {
  const rows = series.flatMap(({ name, points }) =>
    points.map(({ value, team }, index) => {
      const row = /** @type {Standing} */ (teams.find((other) => other.team === team));
      return [teamName(index === 0 && name), h("b", null, `${value}`), rateBar(row), interval(row)];
    }),
  );
  const headings = [t("column.team"), parameter, ...columns("win_rate", "interval")];
  return grid("sweep", headings, rows, { title: t("sweep", { parameter }) });
}
