/** The options that a game was made with, for those who join it. */

import { h } from "../lib/dom.js";
import { comma, contentName, language, t } from "../lib/words.js";

/** @import { Options } from "../types.js" */

/** By the phrase `option.NAME`; nothing for one that is not worth a line.
 * @type {Record<string, (options: Options) => string | false>} */
export const WORDINGS = {
  expansions: ({ expansions }) => expansions.map(contentName).join(comma()),
  challenges: ({ challenges }) => challenges.map(contentName).join(comma()),
  epidemics: ({ epidemics }) => t("epidemics", { count: epidemics }),
  hands: ({ hands }) => t(`hands.${hands}`),
  talk: ({ talk }) => t(`talk.${talk}`),
  hints: ({ hints }) => t(hints ? "hints.on" : "hints.off"),
  move_seconds: ({ move_seconds }) => (move_seconds ? duration(move_seconds) : t("no_clock")),
  draws: ({ draws }) => draws === "manual" && t("real"),
  slow: ({ slow }) => slow && t("slow.stops"),
};

/** @param {Options} options */
export function optionList(options) {
  const lines = Object.entries(WORDINGS).map(([name, wording]) => {
    const text = wording(options);
    return text && h("div", null, h("dt", null, t(`option.${name}`)), h("dd", null, text));
  });
  return h("dl.options", null, lines);
}

/** In the largest unit that goes into it evenly. @param {number} seconds */
function duration(seconds) {
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, size]) => seconds % size === 0) ?? ["second", 1];
  return (seconds / size).toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
}
