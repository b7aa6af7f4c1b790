/** The lab's small parts: cubes, spots, and what a sequence card allows. */

import { colors } from "../../lib/catalogue.js";
import { h } from "../../lib/dom.js";
import { shape } from "../../lib/icons.js";
import { comma, nameOf, t } from "../../lib/words.js";
import { sequences } from "../../map/board.js";
import { cubeCounts } from "../../map/pieces.js";

/** @import { Cubes, Line, Spot } from "./types.js" */

/** @param {Cubes} cubes @returns {string[]} a color for each cube */
export const listed = (cubes) =>
  colors().flatMap((color) => Array(Math.max(cubes[color] ?? 0, 0)).fill(color));

/** What the first has more of. @param {Cubes} cubes @param {Cubes} others @returns {Cubes} */
export function surplus(cubes, others) {
  const differences = Object.entries(cubes).map(([color, n]) => [color, n - (others[color] ?? 0)]);
  return Object.fromEntries(differences.filter(([, count]) => Number(count) > 0));
}

/** @param {Cubes} cubes */
const spoken = (cubes) =>
  cubeCounts(cubes)
    .map(([, text]) => text)
    .join(comma()) || t("lab.empty");

/** @param {Cubes} cubes @param {"arriving" | "leaving" | ""} [change] in a preview */
export function cubeRow(cubes, change = "") {
  const all = listed(cubes).map((color) => h("i.lab-cube", { class: change }, shape(color)));
  return all.length > 0 && h("span.lab-cubes", { role: "img", "aria-label": spoken(cubes) }, all);
}

/** @param {Line | null | undefined} line @returns {Cubes} */
export function cubesOn(line) {
  /** @type {Cubes} */
  const cubes = {};
  for (const { cube } of line?.spots ?? []) if (cube) cubes[cube] = (cubes[cube] ?? 0) + 1;
  return cubes;
}

/** @param {Line} line */
export const filledCount = ({ spots }) => spots.filter(({ cube }) => cube).length;

/** @param {string} card @returns {Spot[]} */
export const emptySpots = (card) => sequences[card].spots.map((spot) => ({ spot, cube: null }));

/**
 * A sequence card: the cures that it allows, and its spots.
 * @param {{diseases: object}} view @param {string} card @param {Spot[]} spots
 * @param {Spot[]} [before] in a preview: cubes that were not there are marked
 * @param {string | null} [color] the line's, which gray spots stand for
 */
export function sequenceCard(view, card, spots, before = spots, color = null) {
  const allows = sequences[card].allows.filter((color) => color in view.diseases);
  const old = before.map(({ spot, cube }) => `${spot} ${cube}`);
  const drawn = spots.map(({ spot, cube }) => {
    const [kept] = old.includes(`${spot} ${cube}`)
      ? old.splice(old.indexOf(`${spot} ${cube}`), 1)
      : [];
    const wanted = spot === "gray" ? color : spot;
    const name = wanted ? nameOf(wanted) : t("lab.gray");
    const label = cube ? spoken({ [cube]: 1 }) : t("lab.spot", { color: name });
    const props = { role: "img", "aria-label": label, title: label };
    return h(
      `i.lab-spot.${spot}`,
      { ...props, class: [cube ? "filled" : "hollow", cube && !kept && "arriving"] },
      cube || wanted ? shape(`${cube ?? wanted}`) : "?",
    );
  });
  const cures = { role: "img", "aria-label": allows.map(nameOf).join(comma()) };
  return h(
    "div.sequence-card",
    { title: nameOf(card) },
    h("small", null, t("lab.allows"), " ", h("span", cures, allows.map(shape))),
    h("div.lab-spots", null, drawn),
  );
}
