/** Short messages at the top of the page, refusals among them. */

import { Problem } from "./api.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { comma, filled, nameOf, t, template } from "./words.js";

const ON_SHOW_MS = { good: 4000, plain: 8000, bad: 15_000 };

/** @param {string} text @param {keyof typeof ON_SHOW_MS} [tone] */
export function notify(text, tone = "good") {
  const close = h(
    "button.quiet.square",
    { "aria-label": t("close"), onclick: () => notice.remove() },
    icon("close"),
  );
  const notice = h(`div.notice.${tone}`, null, h("span", null, text), close);
  const board = /** @type {HTMLElement} */ (document.getElementById("notices"));
  // Shown anew, it comes above a dialog that has opened since.
  board.hidePopover?.();
  board.showPopover?.();
  board.replaceChildren(notice);
  setTimeout(() => notice.remove(), ON_SHOW_MS[tone]);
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
 * @param {{code: string, params: object, message: string}} problem
 * @param {(seat: number) => string} [seatName] */
export function explanation({ code, params, message }, seatName = seatNumber) {
  const text = template("table", `problem.${code}`) ?? template("refusals", code);
  const values = /** @type {Record<string, unknown>} */ (params);
  const pieces =
    text && filled(text, (name) => (name in values ? written(name, values[name], seatName) : null));
  const sentence = pieces && !pieces.includes(null) ? pieces.join("") : message;
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}

/** @param {number} seat */
const seatNumber = (seat) => t("seat_number", { number: seat + 1 });

/**
 * @param {string} parameter @param {unknown} value @param {(seat: number) => string} seatName
 * @returns {string}
 */
function written(parameter, value, seatName) {
  if (Array.isArray(value))
    return value.map((item) => written(parameter, item, seatName)).join(comma());
  if (parameter.startsWith("seat")) return seatName(Number(value));
  const id = String(value);
  if (parameter === "phase") return template("phases", id) ?? id;
  return template("commands", id) ?? nameOf(id);
}
