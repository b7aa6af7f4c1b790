/** What the pages outside a game have in common. */

import { h } from "../lib/dom.js";
import { brand, credits, languageSelect } from "../lib/forms.js";
import { rooted } from "../lib/root.js";
import { t } from "../lib/words.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {Child[]} content */
export function framed(...content) {
  const menu = h(
    "div.row.menu",
    null,
    h("a", { href: rooted("/docs") }, "API"),
    languageSelect({ "aria-label": t("language") }),
  );
  return [
    h("header.bar.plain", null, brand(), menu),
    h("main.page", null, content),
    h("footer.small-print", null, credits()),
  ];
}

/** Draws now, and again whenever the language changes. @param {() => void} draw */
export function keepDrawn(draw) {
  addEventListener("language", draw);
  draw();
}

/** Calls `load` every few seconds while the page is in sight. A failure waits for the next time.
 * @param {() => Promise<unknown>} load @param {number} seconds */
export function poll(load, seconds) {
  setInterval(() => document.hidden || load().catch(() => {}), seconds * 1000);
}
