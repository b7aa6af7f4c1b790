/** What changes on the map: cities with their cubes and stations, and the pawns. */

import { catalogue } from "../lib/catalogue.js";
import { svg } from "../lib/dom.js";
import { shapeOf } from "../lib/icons.js";
import { outlines } from "../lib/outlines.js";
import { pawnColor } from "../lib/pawns.js";
import { comma, nameOf, percent, t } from "../lib/words.js";
import { cities } from "./board.js";

/** @import { View } from "../types.js" */
/** @import { City } from "./board.js" */

const LIKELY = 0.25;

/**
 * @typedef {object} Marks How the map stands out for the decision at hand.
 * @property {string | null} selected
 * @property {string[]} near cities one free move away
 * @property {string[] | null} targets the only cities that may be chosen now
 * @property {string[]} [taken] a city for each cube that is chosen to go
 * @property {import("./route.js").Step[]} [route]
 * @property {string | null} hinted
 * @property {Record<string, number> | null} odds
 */

/** The glow under infected cities, which shows the hot regions from afar. @param {View} view */
export function glows(view) {
  return Object.entries(view.cubes).flatMap(([id, cubes]) =>
    Object.entries(cubes).map(([color, count]) => {
      const { x, y } = cities[id];
      const place = { cx: x, cy: y, r: 20 + 11 * count, fill: `url(#glow-${color})` };
      return svg("circle.glow", { "data-key": `${id}-${color}`, ...place });
    }),
  );
}

/**
 * @param {City} city @param {View} view @param {Marks} marks
 * @param {boolean} focusable one city at a time is a stop for the Tab key
 */
export function cityPiece({ id, color, x, y }, view, marks, focusable) {
  const cubes = view.cubes[id] ?? {};
  const station = view.stations.includes(id);
  const chance = marks.odds?.[id];
  const classes = [
    id === marks.selected && "selected",
    id === marks.hinted && "hinted",
    marks.near.includes(id) && "near",
    marks.targets && (marks.targets.includes(id) ? "target" : "dimmed"),
    Object.values(cubes).includes(catalogue.limits.cubes_per_city) && "full",
  ];
  return svg(
    "g.city",
    {
      class: classes,
      "data-city": id,
      transform: `translate(${x} ${y})`,
      role: "button",
      tabindex: focusable ? 0 : -1,
      "aria-label": spokenCity(id, view, chance),
    },
    svg("circle.reach", { r: 30, cy: 3 }),
    svg("circle.ring", { r: station ? 23 : 16.5 }),
    station && svg("path.station", { "data-key": "station", d: outlines.station }),
    svg(`path.spot.${color}`, { "data-key": "spot", d: shapeOf(color) }),
    svg("text.name", { "data-key": "name", y: station ? 28 : 26 }, nameOf(id)),
    cubePieces(cubes, color, station ? 25 : 19),
  );
}

/**
 * A column for each color: the city's own on the right, the next on the left, others further out.
 * @param {Record<string, number>} cubes @param {string} own @param {number} gap
 */
function cubePieces(cubes, own, gap) {
  const colors = Object.keys(cubes).sort((a, b) => Number(b === own) - Number(a === own));
  return colors.flatMap((color, column) =>
    Array.from({ length: cubes[color] }, (_, index) => {
      const x = (column % 2 ? -1 : 1) * (gap + 13 * Math.floor(column / 2));
      const y = [0, 5, 7][cubes[color] - 1] - 12.5 * index;
      return svg(
        "g",
        { "data-key": `${color}${index}`, transform: `translate(${x} ${y}) scale(.68)` },
        svg(`path.cube.${color}`, { d: shapeOf(color) }),
      );
    }),
  );
}

/** @param {Record<string, number>} odds */
export function chanceTags(odds) {
  return Object.entries(odds).map(([id, chance]) =>
    svg(
      "g.chance",
      {
        "data-key": id,
        class: chance >= LIKELY && "likely",
        transform: `translate(${cities[id].x} ${cities[id].y})`,
      },
      svg("rect", { x: -20, y: 31, width: 40, height: 15, rx: 7.5 }),
      svg("text", { y: 42.5 }, percent(chance)),
    ),
  );
}

/** @param {string} id @param {View} view @param {number | undefined} chance */
function spokenCity(id, view, chance) {
  return [
    nameOf(id),
    nameOf(cities[id].color),
    ...cubeCounts(view.cubes[id]).map(([, text]) => text),
    view.stations.includes(id) && t("station"),
    ...view.seats.map(({ city, role }) => city === id && nameOf(role)),
    chance !== undefined && t("chance_next", { chance: percent(chance) }),
  ]
    .filter(Boolean)
    .join(comma());
}

/** Each color, with its count in words. @param {Record<string, number>} [cubes] */
export const cubeCounts = (cubes = {}) =>
  Object.entries(cubes).map(([color, count]) => [
    color,
    t("cubes", { count, color: nameOf(color) }),
  ]);

/** Pawns stand side by side on their city, and glide when it changes. @param {View} view */
export function pawnPieces(view) {
  if (!view.turn) return [];
  return view.seats.map((seat, index) => {
    // An empty place keeps the other pawns' elements theirs.
    if (!seat.city) return svg("g", { "data-key": index });
    const company = view.seats.filter(({ city }) => city === seat.city);
    const offset = (company.indexOf(seat) - (company.length - 1) / 2) * 13;
    const { x, y } = cities[seat.city];
    const foot = y - (view.stations.includes(seat.city) ? 11 : 7);
    return svg(
      "g.walker",
      {
        class: index === view.active && view.status === "playing" && "active",
        style: {
          "--role": pawnColor(seat.role),
          transform: `translate(${x + offset}px, ${foot}px)`,
        },
      },
      svg("path", { d: outlines.pawn }),
      svg("path.turn-mark", { d: "M-4.5-33.5h9L0-27z" }),
    );
  });
}
