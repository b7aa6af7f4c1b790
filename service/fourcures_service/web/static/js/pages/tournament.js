/** A tournament's page: its standings as they grow, and its games, each of which can be replayed. */

import { request } from "../lib/api.js";
import { h, update } from "../lib/dom.js";
import { gamePage, host } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { attempt } from "../lib/notices.js";
import { rooted } from "../lib/root.js";
import { language, percent, t } from "../lib/words.js";
import { framed, keepDrawn, poll } from "./frame.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @typedef {{team: string, games: number, win_rate: number, low: number, high: number,
 *   mean_cures: number, mean_outbreaks: number, forfeits: number}} Standing
 * @typedef {{first: string, second: string, difference: number, low: number, high: number,
 *   better: string | null}} Comparison
 * @typedef {{game: number, team: string, players: number, epidemics: number, deal: number,
 *   status: string, loss: string | null, cures: number, turns: number}} Result
 */

const PAGE = 25;

/** @param {Element} root @param {string} id */
export async function showTournament(root, id) {
  const path = `/v1/tournaments/${encodeURIComponent(id)}`;
  let tournament = await request("GET", path);
  /** @type {Result[]} */
  const games = [];
  let wanted = PAGE;

  const load = async () => {
    const after = games.at(-1)?.game ?? 0;
    if (games.length < wanted) {
      const page = await request(
        "GET",
        `${path}/games?after=${after}&limit=${wanted - games.length}`,
      );
      if (after === (games.at(-1)?.game ?? 0)) games.push(...page.games);
    }
    draw();
  };
  const more = () => {
    wanted = games.length + PAGE;
    return attempt(load);
  };
  /** @param {number} game */
  const watch = (game) =>
    attempt(async () => {
      const record = await request("GET", `${path}/games/${game}/record`);
      location.assign(gamePage((await host("/v1/records", record)).id));
    });
  const draw = () => {
    const { status, progress, standings, reason } = tournament;
    const heading = h(
      "div.row",
      null,
      h("h1.grow", null, t("tournament")),
      h("span.tag", null, t(`status.${status}`)),
      h("span", null, t("played", progress)),
      standings && h("a.button", { href: rooted(`${path}/report`) }, t("report")),
    );
    const content = [
      heading,
      reason && h("p", { lang: "en" }, reason),
      status === "running" &&
        h("progress", {
          max: progress.total,
          value: progress.played,
          "aria-label": t("tournament"),
        }),
      standings && standingsTables(standings, status === "running"),
      games.length > 0 &&
        grid(
          "games",
          ["game", "team", "result", "replay", "seats", "epidemics", "deal", "cures", "turns"],
          games.map((game) => gameRow(game, watch)),
        ),
      games.length < progress.played &&
        h("button", { onclick: more, "data-key": "more" }, t("more")),
    ];
    update(root, framed(h("div.stack.tournament", null, content)));
  };

  keepDrawn(draw);
  poll(async () => {
    if (tournament.status !== "running") return;
    tournament = await request("GET", path);
    await load();
  }, 2);
  await attempt(load);
}

/**
 * @param {{best: string | null, teams: Standing[], comparisons: Comparison[]}} standings
 * @param {boolean} running a verdict holds for the whole sample only, so none is given before
 */
function standingsTables({ best, teams, comparisons }, running) {
  /** @param {number} mean */
  const decimal = (mean) =>
    mean.toLocaleString(language, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
  /** @param {{low: number, high: number}} range */
  const interval = ({ low, high }) => `${percent(low, 1)} … ${percent(high, 1)}`;
  const standings = teams.map((team) => [
    h("b", null, team.team),
    [h("b.rate", null, percent(team.win_rate, 1)), rangeBar(team)],
    interval(team),
    team.games,
    decimal(team.mean_cures),
    decimal(team.mean_outbreaks),
    team.forfeits,
  ]);
  const pairs = comparisons.map((pair) => [
    `${pair.first} − ${pair.second}`,
    percent(pair.difference, 1),
    interval(pair),
    running ? "…" : pair.better ? t("is_better", { team: pair.better }) : t("too_close"),
  ]);
  return [
    teams.length > 1 &&
      !running &&
      h("p.verdict", null, best ? t("is_best", { team: best }) : t("too_close")),
    grid(
      "standings",
      ["team", "win_rate", "interval", "games", "cures", "outbreaks", "forfeits"],
      standings,
    ),
    pairs.length > 0 && grid("comparisons", ["pair", "difference", "interval", "verdict"], pairs),
  ];
}

/** @param {Standing} team */
function rangeBar({ win_rate, low, high }) {
  return h("span.range", { style: { "--rate": win_rate, "--low": low, "--high": high } });
}

/** @param {Result} result @param {(game: number) => void} watch */
function gameRow({ game, team, players, epidemics, deal, status, loss, cures, turns }, watch) {
  const tag = h(
    "span.tag",
    { class: status === "won" ? "good" : "bad", title: loss && t(`loss.${loss}`) },
    t(`status.${status}`),
  );
  const replay = h(
    "button.small",
    { onclick: () => watch(game), "data-key": `watch-${game}` },
    icon("play"),
    t("replay"),
  );
  return [game, team, tag, replay, players, epidemics, deal, cures, turns];
}

/** @param {string} name @param {string[]} columns @param {Child[][]} rows */
function grid(name, columns, rows) {
  const head = h(
    "tr",
    null,
    columns.map((column) => h("th", { scope: "col" }, t(`column.${column}`))),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      null,
      cells.map((cell) => h("td", null, cell)),
    ),
  );
  return h(
    "section.grid",
    { "data-key": name, tabindex: 0, "aria-label": t(name) },
    h("table", null, h("caption", null, t(name)), h("thead", null, head), h("tbody", null, body)),
  );
}
