/** The paragraphs of `/v1/rules`, and the page's own teaching, with each id in braces as its name. */

import { colors } from "../../lib/catalogue.js";
import { h } from "../../lib/dom.js";
import { shape } from "../../lib/icons.js";
import { contentName, filled, nameOf, template } from "../../lib/words.js";
import { isCity } from "../../map/board.js";
import { place } from "../naming.js";

/** @param {string} id */
function named(id) {
  if (isCity(id)) return place(id);
  if (colors().includes(id)) return h("span.place", null, shape(id), nameOf(id));
  const other = [nameOf(id), contentName(id)].find((name) => name !== id);
  return h("b", null, template("commands", id) ?? other ?? template("table", id) ?? id);
}

/** A paragraph for each line. @param {string} [text] */
export const taught = (text) => text?.split("\n").map((line) => h("p", null, filled(line, named)));

/** @param {string} key */
export const rule = (key) => taught(template("text_rules", key));

/** The challenges and the mode of a game. @param {import("../../types.js").Options} options */
export const twists = ({ challenges, mode }) =>
  [...challenges, `${mode}`].filter((id) => template("text_rules", id));

/** A strip under the map, which covers nothing.
 * @param {string} key @param {import("../../lib/dom.js").Child} words
 * @param {import("../../lib/dom.js").Child} controls */
export const coach = (key, words, controls) =>
  h(
    "div.row",
    { "data-key": key, "data-about": key },
    h("div.grow", { role: "status" }, words),
    h("div.row", null, controls),
  );
