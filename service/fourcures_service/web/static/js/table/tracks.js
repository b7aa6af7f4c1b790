/** The bar's gauges: cures and cubes, outbreaks, the infection rate, the deck, the stations. */

import { catalogue, colors } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { icon, shape } from "../lib/icons.js";
import { nameOf, percent, t } from "../lib/words.js";
import { epidemicOdds } from "../map/odds.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { View } from "../types.js" */

const FEW_CUBES = 5;
const FEW_CARDS = 6;

/** @param {View} view */
export function tracks(view) {
  if (!view.turn) return null;
  const { outbreaks, epidemics_drawn, player_deck_size } = view;
  const { infection_rates, losing_outbreak } = catalogue.tracks;
  const inPlay = colors().filter((color) => color in view.diseases);
  const marks = Array.from({ length: losing_outbreak }, (_, i) =>
    h("i", { class: i < outbreaks && "on" }),
  );
  const here = Math.min(epidemics_drawn, infection_rates.length - 1);
  const rates = infection_rates.map((rate, i) => h("span", { class: i === here && "on" }, rate));
  const suspended = view.infection_rate !== infection_rates[here];
  const chance = t("next_draw", { chance: percent(epidemicOdds(view)) });
  return h(
    "dl.tracks",
    null,
    gauge(
      "cures",
      inPlay.map((color) => disease(view, color)),
    ),
    gauge("outbreaks", [
      figure(outbreaks, losing_outbreak, outbreaks >= losing_outbreak - 2),
      h("span.marks", { "aria-hidden": true }, marks),
    ]),
    gauge("rate", [
      h("b.narrow-only", null, view.infection_rate),
      h(
        "span.rates",
        { "aria-hidden": true },
        rates,
        suspended && h("b", null, "→", view.infection_rate),
      ),
      view.quiet_night &&
        h(
          "span.tag",
          { title: nameOf("one_quiet_night") },
          icon("moon"),
          spoken(nameOf("one_quiet_night")),
        ),
    ]),
    gauge("epidemics", [
      figure(epidemics_drawn, view.options.epidemics),
      h("small", { title: t("next_draw_help") }, chance),
    ]),
    gauge("deck", h("b", { class: player_deck_size <= FEW_CARDS && "low" }, player_deck_size)),
    gauge("stations", figure(view.stations.length, catalogue.limits.stations)),
  );
}

/** @param {string} name @param {Child} reading */
const gauge = (name, reading) =>
  h(`div.gauge.of-${name}`, null, h("dt", null, t(`track.${name}`)), h("dd", null, reading));

/** @param {number} count @param {number} most @param {boolean} [alarming] */
const figure = (count, most, alarming) =>
  h("span", null, h("b", { class: alarming && "low" }, count), h("small", null, `/${most}`));

/** @param {string} text */
const spoken = (text) => h("span.unseen", null, text);

/** @param {View} view @param {string} color */
function disease({ diseases, supply }, color) {
  const state = diseases[color];
  const text = t("disease", {
    color: nameOf(color),
    state: t(`disease.${state}`),
    count: supply[color],
  });
  return h(
    `span.disease.${color}.${state}`,
    { role: "img", "aria-label": text, title: text },
    shape(color),
    state !== "eradicated" &&
      h("b", { class: supply[color] <= FEW_CUBES && "scarce" }, supply[color]),
    state !== "active" && icon("check"),
    state === "eradicated" && icon("shield"),
  );
}
