/** Numbers, intervals and tables, written the reader's way. */

import { h } from "../../lib/dom.js";
import { language, t } from "../../lib/words.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Interval, Rate } from "./types.js" */

/** @param {number} count */
export const whole = (count) => count.toLocaleString(language);

/** Rounded as in the report and the terminal. @param {number} mean @param {object} [options] */
export const decimal = (mean, options) =>
  mean.toLocaleString(language, {
    minimumFractionDigits: 2,
    maximumFractionDigits: 2,
    roundingMode: "halfEven",
    ...options,
  });

/** @param {number} share */
export const rate = (share) =>
  decimal(share, { style: "percent", minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {Interval} range */
export const interval = ({ low, high }, write = rate) => `${write(low)} … ${write(high)}`;

/** A win rate, with a bar that shows it and its interval. @param {Rate} row */
export const rateBar = ({ win_rate, low, high }) => [
  h("b.rate", null, rate(win_rate)),
  h("span.range", { style: { "--rate": win_rate, "--low": low, "--high": high } }),
];

/** @param {string[]} names */
export const columns = (...names) => names.map((name) => t(`column.${name}`));

/** @param {string} name @param {Child[]} headings @param {Child[][]} rows @param {Child} [note] */
export function grid(name, headings, rows, note) {
  /** @param {string} tag @param {Child[]} cells @param {object} [props] */
  const row = (tag, cells, props) =>
    h(
      "tr",
      null,
      cells.map((cell) => h(tag, props, cell)),
    );
  const body = rows.map((cells) => row("td", cells));
  const head = h("thead", null, row("th", headings, { scope: "col" }));
  const scrolling = { tabindex: 0, role: "group", "data-scrolls-sideways": "" };
  return h(
    "section.stack.shelf",
    { "data-key": name },
    h("h2", null, t(name)),
    note,
    h(
      "div.grid",
      { ...scrolling, "aria-label": t(name) },
      h("table", null, head, h("tbody", null, body)),
    ),
  );
}
