/** A tournament's figures: by team, pair by pair, and by setting. */

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { columns, decimal, grid, interval, rate, rateBar, whole } from "./figures.js";
import { settingName } from "./settings.js";

/** @import { Comparison, Standing, Standings } from "./types.js" */

/**
 * @param {Standings} standings
 * @param {boolean} finished a verdict holds for the whole sample only, so none is given before
 */
export function standingsTables({ teams, comparisons }, finished) {
  return [
    teamsTable(teams),
    comparisons.length > 0 && pairsTable(comparisons, finished),
    teams[0].by_setting.length > 1 && settingsTable(teams),
  ];
}

/** @param {Standing[]} teams */
function teamsTable(teams) {
  const rows = teams.map((team) => [
    h("b", null, team.team),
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

/** @param {Comparison[]} comparisons @param {boolean} finished */
function pairsTable(comparisons, finished) {
  const rows = comparisons.map((pair) => [
    `${pair.first} − ${pair.second}`,
    rate(pair.difference),
    interval(pair),
    ...(finished ? [pair.better ? t("is_better", { team: pair.better }) : t("too_close")] : []),
  ]);
  const names = ["pair", "difference", "interval", ...(finished ? ["verdict"] : [])];
  return grid("comparisons", columns(...names), rows);
}

/** @param {Standing[]} teams */
function settingsTable(teams) {
  const rows = teams[0].by_setting.map((setting, index) => [
    h("div.wraps", null, settingName(setting)),
    ...teams.map(({ by_setting: { [index]: row } }) => [
      h("b", null, rate(row.win_rate)),
      h("small", null, interval(row)),
    ]),
  ]);
  return grid("by_setting", [t("option.setting"), ...teams.map(({ team }) => team)], rows);
}
