/** What the pages outside a game have in common. */

import { Problem, sleep } from "../lib/api.js";
import { h, update } from "../lib/dom.js";
import { brand, credits, languageSelect } from "../lib/forms.js";
import { rooted } from "../lib/root.js";
import { t } from "../lib/words.js";

/** @import { Child } from "../lib/dom.js" */

/** A request takes much longer to give up, since it tries again. */
const SILENCE_MS = 4000;

/** False while the service does not answer, so that what is on show may be out of date. */
export let online = true;

/**
 * Draws a page now, and again whenever the language or the connection changes.
 * @param {Element} root @param {() => Child} content
 * @returns {() => void} draws it again
 */
export function showPage(root, content) {
  const draw = () => update(root, framed(content()));
  addEventListener("language", draw);
  addEventListener("connection", draw);
  draw();
  return draw;
}

/** @param {Child} content */
function framed(content) {
  const menu = h(
    "div.row.menu",
    null,
    h("a", { href: rooted("/docs") }, "API"),
    languageSelect({ "aria-label": t("language") }),
  );
  return [
    h("header.bar.plain", null, brand(), menu),
    h("p.out-of-date", { role: "alert", hidden: online }, !online && t("out_of_date")),
    h("main.page", null, content),
    h("footer.small-print", null, credits()),
  ];
}

/** Calls `load` now, and then every few seconds while the page is in sight.
 * @param {() => Promise<unknown>} load @param {number} seconds */
export async function poll(load, seconds) {
  for (;;) {
    const silence = setTimeout(() => setOnline(false), SILENCE_MS);
    try {
      await load();
      setOnline(true);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (error.status === 404) return location.reload();
      setOnline(false);
    } finally {
      clearTimeout(silence);
    }
    do await sleep(seconds * 1000);
    while (document.hidden);
  }
}

/** @param {boolean} answers */
function setOnline(answers) {
  if (answers === online) return;
  online = answers;
  dispatchEvent(new Event("connection"));
}

/** A query string of the values that are not empty. @param {Record<string, unknown>} values */
export function query(values) {
  const given = Object.entries(values).filter(([, value]) => value || value === 0);
  const text = `${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
  return text && `?${text}`;
}

/** A link in a list. @param {string} href @param {Child} title @param {Child} detail @param {Child} tag */
export const line = (href, title, detail, tag) =>
  h("a.line", { href }, h("span.grow", null, h("b", null, title), h("small", null, detail)), tag);

/** @param {string} name @param {Child[]} content */
export const shelf = (name, ...content) =>
  h("section.stack.shelf", { "data-key": name }, h("h2", null, t(name)), content);

/** @param {Child[]} lines @param {string} otherwise */
export const listOr = (lines, otherwise) =>
  lines.length ? h("ul.listing", null, lines) : h("p.muted", null, otherwise);
