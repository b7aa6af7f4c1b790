/** The arrows between the dishes and on to the lines, drawn to wherever the layout puts those. */

import { svg } from "../../lib/dom.js";

/** @import { Command } from "../../types.js" */

/** For drawing only: what can be sent is in the view's `legal`. @type {Record<string, string[]>} */
export const ROUTES = {
  sample_a: ["centrifuge", "separator"],
  sample_b: ["centrifuge", "separator"],
  centrifuge: ["growth", "sequence"],
  separator: ["growth", "sequence"],
  growth: ["sequence"],
};

/** So far from a dish's outer edge, a route passes the growth dish. */
const PASSING = 14;
const HEAD = 6;

/** @param {Element} picture @param {Command[]} taken the moves whose routes stand out */
export function arrows(picture, taken) {
  const frame = picture.getBoundingClientRect();
  /** @param {string} selector */
  const box = (selector) => {
    const part = /** @type {Element} */ (picture.querySelector(selector));
    const { x, y, width, height } = part.getBoundingClientRect();
    return new DOMRect(x - frame.x, y - frame.y, width, height);
  };
  const [lines, growth] = [box(".research"), box(".growth")];
  const routes = Object.entries(ROUTES).flatMap(([dish, goals]) =>
    goals.map((into) => {
      const from = box(`.dish.${dish}`);
      const d =
        into === "sequence" ? toLines(from, growth, lines) : toDish(from, box(`.dish.${into}`));
      return { d, on: taken.some((move) => move.dish === dish && move.into === into) };
    }),
  );
  routes.sort((a, b) => Number(a.on) - Number(b.on));
  return routes.map(({ d, on }) => svg("path", { d, class: on && "on" }));
}

/** @param {DOMRect} box */
const middle = (box) => box.top + box.height / 2;

/** @param {number} x @param {number} y */
const headAt = (x, y) => `M${x - HEAD} ${y - HEAD + 1}L${x} ${y}l${-HEAD} ${HEAD - 1}`;

/** @param {DOMRect} from @param {DOMRect} to */
function toDish(from, to) {
  const lean = Math.sign(Math.round(middle(to) - middle(from)));
  const [y0, y1] = [middle(from) + (lean * from.height) / 4, middle(to) - (lean * to.height) / 4];
  const [x0, x1] = [from.right, to.left - 2];
  const bend = (x0 + x1 - HEAD) / 2;
  return `M${x0} ${y0}C${bend} ${y0} ${bend} ${y1} ${x1 - HEAD} ${y1}H${x1}${headAt(x1, y1)}`;
}

/** @param {DOMRect} from @param {DOMRect} growth @param {DOMRect} lines beside the dishes, or below */
function toLines(from, growth, lines) {
  const side = Math.sign(Math.round(middle(from) - middle(growth)));
  const y = middle(from) + side * (from.height / 2 - PASSING);
  const start = `M${from.right} ${y}`;
  if (lines.left > growth.right) return `${start}H${lines.left - 2}${headAt(lines.left - 2, y)}`;
  const [x, end] = [growth.right + 9, lines.top - 2];
  return `${start}H${x}V${end}m${1 - HEAD} ${-HEAD}L${x} ${end}l${HEAD - 1} ${-HEAD}`;
}
