/** The chance of winning along the slider. In each turn, one bar leads to the next: decisions, luck. */

import { h, svg } from "../../lib/dom.js";
import { percent, t } from "../../lib/words.js";
import { hedged, points } from "./findings.js";

/** @import { Findings, Turn } from "./findings.js" */

const MISTAKES_MARKED = 3;

/** @param {number} chance */
const heightOf = (chance) => 100 * (1 - chance);

/** @param {Findings} findings @param {number} place @param {(place: number) => void} go */
export function chart({ start, turns, mistakes }, place, go) {
  const width = Math.max(1, turns[turns.length - 1].end);
  const line = [[0, heightOf(start)], ...turns.map(({ end, chance }) => [end, heightOf(chance)])];
  const marks = mistakes
    .slice(0, MISTAKES_MARKED)
    .map(({ place }, index) => ({ place, rank: index + 1 }))
    .sort((a, b) => a.place - b.place)
    .flatMap(({ place, rank }, index, all) => [
      // The gaps are as long as the slider's stretches, and the marks keep their own room.
      h("i", { style: { "flex-grow": `${place - (all[index - 1]?.place ?? 0)}` } }),
      h("span.rank", { onclick: () => go(place) }, rank),
      !all[index + 1] && h("i", { style: { "flex-grow": `${width - place}` } }),
    ]);
  return h(
    "div.chart",
    { "data-key": "chart", role: "img", "aria-label": t("review.chart") },
    svg(
      "svg",
      { viewBox: `0 0 ${width} 100`, preserveAspectRatio: "none" },
      svg("polygon.area", { points: `0,100 ${line.join(" ")} ${width},100` }),
      svg("path.half", { d: `M0 50H${width}` }),
      turns.map((turn) => column(turn, go)),
      svg("polyline.line", { points: line.join(" ") }),
      svg("path.cursor", { d: `M${place} 0V100` }),
    ),
    [1, 0.5, 0].map((share) =>
      h("small", { style: { top: `${heightOf(share)}%` } }, percent(share)),
    ),
    h("div.ranks", null, marks),
  );
}

/** @param {Turn} turn @param {(place: number) => void} go */
function column(turn, go) {
  const { place, end, before, decisions, chance } = turn;
  const width = end - place;
  /** @param {string} name @param {number} offset @param {number} from @param {number} to */
  const bar = (name, offset, from, to) =>
    svg(`rect.${name}`, {
      x: place + offset * width,
      width: 0.4 * width,
      y: heightOf(Math.max(from, to)),
      height: 100 * Math.abs(to - from),
    });
  return svg(
    "g.column",
    { "data-turn": turn.turn, onclick: () => go(place) },
    svg("title", null, turnFigures(turn).join(" · ")),
    svg("rect.reach", { x: place, width, height: 100 }),
    bar("decisions", 0.1, before, before + decisions),
    bar("luck", 0.5, before + decisions, chance),
  );
}

/** @param {Turn} turn */
function turnFigures({ turn, before, chance, decisions, luck }) {
  const [from, to] = [before, chance].map((share) => percent(hedged(share)));
  return [
    t("review.turn", { turn, from, to }),
    t("review.decisions", { points: points(decisions) }),
    t("review.luck", { points: points(luck) }),
  ];
}

/** The figures of the turn at the slider, which also tell the bars' colors.
 * @param {Findings} findings @param {number} place */
export function readout({ turns }, place) {
  const [chance, decisions, luck] = turnFigures(
    turns.findLast((t) => t.place <= place) ?? turns[0],
  );
  return h(
    "p.readout",
    { "data-key": "readout" },
    h("b", null, chance),
    h("span.decisions", null, decisions),
    h("span.luck", null, luck),
  );
}
