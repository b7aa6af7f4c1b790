/** What a tournament has found, or why it says nothing. */

import { h } from "../../lib/dom.js";
import { percent, t } from "../../lib/words.js";
import { whole } from "./figures.js";

/** @import { Tournament } from "./types.js" */

/** @param {Tournament} tournament */
export function verdict({ status, stage, reason, standings, options, grown, entries }) {
  const deserted = stage && stage !== "open" && !entries?.some(({ remote }) => remote);
  if (deserted && status !== "cancelled" && !standings) return h("p", null, t("nobody_entered"));
  if (status === "running" && stage) return h("p.muted", null, t(`stage.${stage}.note`));
  if (status !== "finished" || !standings)
    return [
      h("p.muted", null, t(`no_verdict.${status}`)),
      reason && h("p", { lang: "en" }, reason),
    ];
  const { best, teams, deals, sprt, conditions = [] } = standings;
  const counts = { deals: whole(deals), planned: whole(options.games) };
  const notes = [
    stage && t(deserted ? "nobody_entered" : "stage.over.note"),
    sprt?.decided && deals < options.games && t("stopped_early", counts),
    sprt?.decided && !best && t("within_margin", { margin: percent(sprt.margin, 1) }),
    !!grown?.length && t("grown"),
    ...conditions.map(({ kind, bots }) => t(`condition.${kind}`, { bots: bots.join(", ") })),
  ];
  return [
    teams.length > 1 && h("p.verdict", null, best ? t("is_best", { team: best }) : t("too_close")),
    notes.map((note) => note && h("p", null, note)),
  ];
}
