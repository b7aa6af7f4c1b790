/** Remote Treatment and Rapid Vaccine Deployment: thousands of uses, narrowed by pointing at cubes. */

import { h, svg } from "../../lib/dom.js";
import { icon, shape } from "../../lib/icons.js";
import { nameOf, t } from "../../lib/words.js";
import { cities } from "../../map/board.js";
import { LAYERS } from "../../map/map.js";
import { button, cancelButton, confirmButton } from "../buttons.js";
import { finalNote } from "../finality.js";
import { commandName, valueName } from "../naming.js";
import { COMMANDS } from "../refinements.js";

/** @import { Command, View } from "../../types.js" */
/** @import { Table } from "../table.js" */
/** @typedef {{city: string, color: string}} Cube no color yet while that is being asked */

/** @param {View} view @param {Command} command @returns {Cube[]} */
const cubesOf = ({ just_cured }, { cubes, cities = [] }) =>
  cubes ?? cities.map((city) => ({ city, color: just_cured ?? "" }));

/** What a use takes besides the chosen cubes, or null if it lacks one of them.
 * @param {Cube[]} use @param {Cube[]} chosen */
function besides(use, chosen) {
  const rest = [...use];
  for (const { city, color } of chosen) {
    const place = rest.findIndex((cube) => cube.city === city && cube.color === color);
    if (place < 0) return null;
    rest.splice(place, 1);
  }
  return rest;
}

/** The cubes chosen, the command that takes just those, and by city the colors that may follow.
 * @param {Table} table */
function progress({ choice, candidates, game }) {
  /** @type {Cube[]} */
  const chosen = choice.items.filter(({ color }) => color);
  /** @type {Record<string, Set<string>>} */
  const next = {};
  /** @type {Command | undefined} */
  let command;
  for (const candidate of candidates) {
    const rest = besides(cubesOf(game.latest, candidate), chosen);
    if (rest?.length === 0) command = candidate;
    for (const { city, color } of rest ?? []) (next[city] ??= new Set()).add(color);
  }
  return { chosen, command, next };
}

/** Takes one more cube there, or if no more can be taken, puts the city's back.
 * @param {Table} table @param {string | null} city */
function clickCity(table, city) {
  if (!city) return;
  const { chosen, next } = progress(table);
  const [color, another] = next[city] ?? [];
  if (color) table.choose({ items: [...chosen, { city, color: another ? "" : color }] });
  else table.choose({ items: chosen.filter((cube) => cube.city !== city) });
}

/** @param {Table} table */
function prompt(table) {
  const { view, choice } = table;
  const type = `${choice.pick?.type}`;
  const { chosen, command, next } = progress(table);
  const title = (/** @type {string} */ asked) => [h("b", null, commandName(type)), " · ", asked];
  const cancel = cancelButton(table);
  const { city } = choice.items.find(({ color }) => !color) ?? {};
  if (city) {
    const answers = [...(next[city] ?? [])].map((color) => {
      const take = () => table.choose({ items: [...chosen, { city, color }] });
      return button(`answer-${color}`, take, valueName(view, type, "color", color));
    });
    return { title: title(t("ask.color")), note: nameOf(city), controls: [answers, cancel] };
  }
  const taken = chosen.map((cube, index) => {
    const putBack = () => table.choose({ items: chosen.filter((other) => other !== cube) });
    return button(`cube-${index}`, putBack, [cubeName(cube), icon("close")], {
      "aria-label": t("put_back", { city: nameOf(cube.city), color: nameOf(cube.color) }),
    });
  });
  return {
    title: title(t("cubes_chosen", { count: chosen.length })),
    note: [t(`how.${type}`), " ", command && finalNote()],
    controls: [taken, confirmButton(table, command), cancel],
  };
}

/** @param {Cube} cube */
const cubeName = ({ city, color }) => h("span.place", null, color && shape(color), nameOf(city));

COMMANDS.remote_treatment = COMMANDS.rapid_vaccine_deployment = {
  prompt,
  clickCity,
  marks(table) {
    const taken = table.choice.items.map(({ city }) => city);
    return { taken, targets: [...Object.keys(progress(table).next), ...taken] };
  },
  details: (view, command) => cubesOf(view, command).map(cubeName),
};

LAYERS.taken = (_, { taken = [] }) =>
  [...new Set(taken)].map((city) =>
    svg(
      "g.map-badge",
      { "data-key": city, transform: `translate(${cities[city].x} ${cities[city].y})` },
      svg("circle", { r: 12 }),
      svg("text", { y: 4.5 }, `−${taken.filter((other) => other === city).length}`),
    ),
  );
