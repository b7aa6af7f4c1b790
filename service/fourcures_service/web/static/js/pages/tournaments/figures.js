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
export function interval({ low, high }, write = rate) {
  /** An end that is rounded to 0 would seem to hold it. @param {number} end */
  const written = (end) => (end > 1e-8 && write(end) === write(0) ? ">" : "") + write(end);
  return `${written(low)} … ${write(high)}`;
}

/** A win rate, with a bar that shows it and its interval. @param {Rate} row */
export const rateBar = ({ win_rate, low, high }) => [
  h("b.rate", null, rate(win_rate)),
  h("span.range", { style: { "--rate": win_rate, "--low": low, "--high": high } }),
];

/** It breaks where it would push the figures out of sight. @param {string | false} name */
export const teamName = (name) => h("b.team-name", null, name);

/** @param {string[]} names */
export const columns = (...names) => names.map((name) => t(`column.${name}`));

/** It scrolls sideways where it is wider than the screen.
 * @param {string} label @param {Child[]} headings @param {Child[][]} rows */
export function table(label, headings, rows) {
  const heading = (/** @type {Child} */ cell) => h("th", { scope: "col" }, cell);
  const datum = (/** @type {Child} */ cell) => h("td", null, cell);
  const head = h("thead", null, h("tr", null, headings.map(heading)));
  const body = rows.map((cells) => h("tr", null, cells.map(datum)));
  const props = { tabindex: 0, role: "group", "aria-label": label, "data-scrolls-sideways": "" };
  return h("div.grid", props, h("table", null, head, h("tbody", null, body)));
}

/**
 * A table under its title, which by default is the phrase `name`.
 * @param {string} name @param {Child[]} headings @param {Child[][]} rows
 * @param {{title?: string, above?: Child}} [more]
 */
export function grid(name, headings, rows, { title = t(name), above } = {}) {
  const content = [h("h2", null, title), above, table(title, headings, rows)];
  return h("section.stack.shelf", { "data-key": name }, content);
}
