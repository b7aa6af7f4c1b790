/** What everybody knows of the Bio-Terrorist: how he stands, his sightings, and where he could be. */

import { h, svg } from "../../lib/dom.js";
import { isOver } from "../../lib/games.js";
import { icon, OUTLINES } from "../../lib/icons.js";
import { pawn } from "../../lib/pawns.js";
import { comma, helpOn, nameOf, t } from "../../lib/words.js";
import { cities } from "../../map/board.js";
import { LAYERS } from "../../map/map.js";
import { chip } from "../cards.js";
import { SLOTS } from "../refinements.js";

/** @import { View } from "../../types.js" */

/** With no more cities than this, they are named. */
const MOST_CITIES_NAMED = 2;
/** With more than this, their marks are faint. */
const MANY_CITIES = 24;
const SIGHTINGS_ON_MAP = 3;

OUTLINES.capture = OUTLINES.lock;

/** @param {View} view */
const suspects = (view) =>
  view.terrorist?.state === "hidden" && view.step !== "hideout" && !isOver(view)
    ? view.terrorist_could_be
    : [];

/** @param {View} view */
function standing(view) {
  const { terrorist, you, seats } = view;
  if (!terrorist) return null;
  const { seat, state } = terrorist;
  const over = isOver(view) && ["hidden", "spotted"].includes(state);
  const symbol = pawn(seats[seat].role);
  if (over) {
    const name = [nameOf(seats[seat].role), seats[seat].city && [" · ", nameOf(seats[seat].city)]];
    return { key: "terrorist", name, meaning: helpOn(seats[seat].role), tone: "purple", symbol };
  }
  const side = you === seat ? "own" : "his";
  const places = state === "spotted" ? [seats[seat].city] : suspects(view);
  const where =
    places.length > MOST_CITIES_NAMED
      ? t("could_be_in", { count: places.length })
      : places.map(nameOf).join(comma());
  return {
    key: "terrorist",
    name: [
      side === "his" && h("span.wide-only", null, nameOf(seats[seat].role), " · "),
      t(`standing.${side}.${state}`),
      where && [" · ", side === "own" && state === "hidden" ? t("suspected", { where }) : where],
    ],
    meaning: t(`standing.${side}.${state}.meaning`),
    tone: state === "spotted" ? "spotted" : "purple",
    symbol,
  };
}

SLOTS.inForce.unshift(({ view }) => [standing(view)]);

SLOTS.member.push(({ view: { terrorist, seats } }, seat) => {
  if (terrorist?.seat !== seat) return null;
  const { sightings, known_cards } = terrorist;
  const seen = sightings.map(({ turn, city }) => `${nameOf(city)} (${t("turn", { turn })})`);
  const known = seats[seat].hand ? [] : known_cards.map(chip);
  return [
    known.length > 0 && h("div.chips", null, h("small", null, t("must_hold")), known),
    seen.length > 0 &&
      h("small.sighted", null, h("b", null, t("sightings")), " ", seen.reverse().join(comma())),
  ];
});

SLOTS.city.push(({ view }, city) => {
  const { turn } = view.terrorist?.sightings.findLast((seen) => seen.city === city) ?? {};
  const notes = [
    suspects(view).includes(city) && h("span.chip.purple", null, t("could_be_here")),
    turn !== undefined && h("span.chip.purple", null, icon("eye"), t("sighted_in", { turn })),
  ].filter(Boolean);
  return notes.length > 0 && h("p.chips", { "data-key": "hunt" }, notes);
});

/** @param {string} city @param {number} right @param {number} down */
const beside = (city, right, down) =>
  `translate(${cities[city].x + right} ${cities[city].y + down})`;

LAYERS.suspects = (view) =>
  suspects(view).map((city, _, { length }) =>
    svg(
      "g.map-badge",
      {
        "data-key": city,
        class: length > MANY_CITIES && "faint",
        transform: beside(city, -13, 10),
      },
      svg("circle", { r: 7 }),
      svg("text", { y: 4 }, "?"),
    ),
  );

LAYERS.sightings = ({ terrorist }) => {
  const latest = terrorist?.sightings.slice(-SIGHTINGS_ON_MAP) ?? [];
  return [...new Map(latest.map(({ city, turn }) => [city, turn]))].map(([city, turn]) =>
    svg(
      "g.map-badge",
      { "data-key": city, transform: beside(city, -33, -27) },
      svg("rect", { x: -19, y: -8, width: 38, height: 16, rx: 8 }),
      svg("path", { d: OUTLINES.eye, transform: "translate(-16 -7) scale(.58)" }),
      svg("text", { x: 8, y: 4 }, turn),
    ),
  );
};
