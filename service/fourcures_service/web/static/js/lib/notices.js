/** Short messages at the top of the page, refusals among them. */

import { Problem } from "./api.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { explanation } from "./problems.js";
import { t } from "./words.js";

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
 * @param {() => Promise<unknown>} work @param {(seat: number) => string} [seatName]
 * @returns {Promise<boolean>} whether it went through
 */
export async function attempt(work, seatName) {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    notify(explanation(error, seatName), "bad");
    return false;
  }
}
