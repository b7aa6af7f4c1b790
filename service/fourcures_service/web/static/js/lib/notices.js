/** Short messages at the top of the page, refusals among them. */

import { Problem } from "./api.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { comma, filled, nameOf, t, template } from "./words.js";

/** @param {string} text @param {"good" | "bad"} [tone] a bad one stays longer */
export function notify(text, tone = "good") {
  const close = h(
    "button.quiet.square",
    { "aria-label": t("close"), onclick: () => notice.remove() },
    icon("close"),
  );
  const notice = h(`div.notice.${tone}`, null, h("span", null, text), close);
  const board = /** @type {HTMLElement} */ (document.getElementById("notices"));
  // Shown anew, it comes above a dialog that has opened since.
  board.hidePopover();
  board.showPopover();
  board.replaceChildren(notice);
  setTimeout(() => notice.remove(), tone === "bad" ? 15_000 : 4000);
}

/**
 * Runs something that the service may refuse, and tells the reader why if it does.
 * @param {() => Promise<unknown>} work
 * @returns {Promise<boolean>} whether it went through
 */
export async function attempt(work) {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    notify(explanation(error), "bad");
    return false;
  }
}

/** A refusal in the reader's language; the service's own words where the catalog has none.
 * @param {Problem} problem */
export function explanation({ code, params, message }) {
  const text = template("table", `problem.${code}`) ?? template("refusals", code);
  const values = /** @type {Record<string, unknown>} */ (params);
  const pieces =
    text && filled(text, (name) => (name in values ? written(name, values[name]) : null));
  const sentence = pieces && !pieces.includes(null) ? pieces.join("") : message;
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}

/** @param {string} parameter @param {unknown} value @returns {string} */
function written(parameter, value) {
  if (Array.isArray(value)) return value.map((item) => written(parameter, item)).join(comma());
  if (parameter.startsWith("seat")) return t("seat_number", { number: Number(value) + 1 });
  const id = String(value);
  if (parameter === "phase") return template("phases", id) ?? id;
  return template("commands", id) ?? nameOf(id);
}
