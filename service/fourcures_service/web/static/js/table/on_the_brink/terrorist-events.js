/** How the playback shows the Bio-Terrorist's events. Their `city` and `card` are null if secret. */

import { cities } from "../../map/board.js";
import { MARKS, ripple } from "../../map/effects.js";
import { layersOf } from "../../map/odds.js";
import { EFFECTS, give, setLayers, take, withoutCards } from "../advance.js";
import { ON_THE_WAY } from "../journey.js";
import { TONES } from "../log.js";
import { DWELL } from "../pacing.js";
import { FRESH_STARTS } from "../playback.js";
import { beginTurn } from "./events.js";

/** @import { View } from "../../types.js" */

/** @param {View} view @param {string} state @param {string[]} couldBe @param {string | null} city */
function settle(view, state, couldBe, city) {
  if (!view.terrorist) return;
  view.terrorist.state = state;
  view.terrorist_could_be = [...new Set(couldBe)].sort();
  Object.assign(view.seats[view.terrorist.seat], { city });
}

/** His city, for a viewer who may know it always: one who also sees his hand.
 * @param {View} view @param {number} seat @param {string} city */
const secretly = (view, seat, city) => (view.seats[seat].hand ? city : null);

/** @param {View} view @param {string} city */
const sight = (view, city) => view.terrorist?.sightings.push({ turn: view.turn, city });

/** @type {typeof EFFECTS} */
const OWN_EFFECTS = {
  terrorist_turn_started(view, { seat, actions_left }) {
    Object.assign(view, { active: seat, actions_left, infections_drawn: 0 });
    view.step = view.acting_step = "terrorist";
    beginTurn(view);
  },
  terrorist_moved(view, { city }) {
    const { terrorist, terrorist_could_be: was, seats } = view;
    if (!terrorist) return;
    const near = was.flatMap((id) => [id, ...cities[id].links]);
    settle(view, terrorist.state, near, city ?? seats[terrorist.seat].city);
  },
  terrorist_flew(view, { card, city }) {
    sight(view, card);
    const mayHaveLeft = view.terrorist_could_be.includes(card);
    settle(view, "hidden", mayHaveLeft ? Object.keys(cities) : [card], city);
  },
  terrorist_escaped(view, { seat, city }) {
    sight(view, city);
    settle(view, "hidden", [city], secretly(view, seat, city));
  },
  terrorist_traced: (view, { city }) => (view.terrorist_could_be = [city]),
  terrorist_spotted: (view, { city }) => settle(view, "spotted", [city], city),
  terrorist_not_found(view, { seat, cities: searched }) {
    const left = view.terrorist_could_be.filter((city) => !searched.includes(city));
    settle(view, "hidden", left, secretly(view, seat, view.seats[seat].city));
  },
  terrorist_captured: (view) => settle(view, "captured", [], null),
  terrorist_out: (view) => settle(view, "out", [], null),
  terrorist_drew(view, { seat, card }) {
    give(view.seats[seat], card ? [card] : [], 1);
    const [top, ...rest] = layersOf(view);
    const cards = top.cards.filter((other) => other !== card);
    setLayers(view, [{ cards, size: top.size - 1 }, ...rest]);
  },
  terrorist_discarded(view, { seat, cards }) {
    take(view.seats[seat], cards);
    view.infection_discard.push(...cards);
    // They were still listed in their layers, but not counted.
    const layers = layersOf(view);
    setLayers(
      view,
      withoutCards(layers, cards).map(({ cards }, index) => ({ cards, size: layers[index].size })),
    );
  },
  station_sabotaged(view, { city }) {
    view.stations = view.stations.filter((other) => other !== city);
  },
};
Object.assign(EFFECTS, OWN_EFFECTS);

FRESH_STARTS.push("terrorist_seated");
ON_THE_WAY.push("terrorist_moved", "terrorist_flew", "terrorist_discarded");

Object.assign(DWELL, {
  terrorist_turn_started: 600,
  terrorist_moved: 700,
  terrorist_flew: 1600,
  terrorist_escaped: 1800,
  terrorist_drew: 700,
  terrorist_discarded: 900,
  terrorist_traced: 1400,
  terrorist_spotted: 1600,
  terrorist_captured: 1800,
  terrorist_out: 1800,
  station_sabotaged: 1600,
});

Object.assign(TONES, {
  terrorist_turn_started: "turn",
  terrorist_escaped: "alarm",
  terrorist_spotted: "alarm",
  station_sabotaged: "alarm",
  terrorist_captured: "triumph",
  terrorist_out: "triumph",
});

MARKS.terrorist_flew = ({ card }) => ripple(card, "purple");
MARKS.station_sabotaged = ({ city }) => ripple(city, "alarm");
for (const type of ["terrorist_escaped", "terrorist_traced", "terrorist_spotted"]) {
  MARKS[type] = ({ city }) => ripple(city, "purple");
}
