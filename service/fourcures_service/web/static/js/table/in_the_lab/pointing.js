/** What pointing at a part of the lab means for the move that is being picked. */

import { colors } from "../../lib/catalogue.js";
import { t } from "../../lib/words.js";
import { cities } from "../../map/board.js";
import { matching } from "../picking.js";
import { grey } from "../refusals.js";
import { chosenMove } from "./preview.js";

/** @import { Command, Pick } from "../../types.js" */
/** @import { Table } from "../table.js" */

/** The pick that goes on with a dish, if a dish is asked for. @param {Table} table @param {string} dish */
export function withDish({ question, choice, candidates }, dish) {
  // Where cubes can go to one place only, that was not asked, and may be pointed at all the same.
  if (candidates.length && candidates.every(({ into }) => into === dish)) return choice.pick;
  const asked = question && ["dish", "into"].includes(question.field);
  return asked && question.values.includes(dish) && { ...choice.pick, [question.field]: dish };
}

/** The same for a line. @param {Table} table @param {number} line @returns {Pick | false} */
export function withLine({ question, choice, candidates, legal, view }, line) {
  if (!choice.pick) {
    const [answer] = view.phase === "actions" ? [] : legal.filter(isAnswer);
    const pick = answer && { type: answer.type, line };
    return !!pick && matching(legal, pick).length > 0 && pick;
  }
  const asked = question && ["into", "line"].includes(question.field);
  return !!asked && matching(candidates, { line }).length > 0 && { ...choice.pick, line };
}

/** @param {Command} command */
const isAnswer = ({ type }) => type === "place_sequence" || type === "close_line";

/** Why a part of the lab is grey. A preview shows it as it is not yet, and is then the reason.
 * @param {Table} table @param {() => string | Promise<string>} why */
export const greyInLab = (table, why) => grey(chosenMove(table) ? () => t("lab.preview") : why);

/** The card that one would try first for one of some colors.
 * @param {Table} table @param {string[]} wanted */
export function likeliestCard({ view }, wanted) {
  const hand = (view.cdc_decides ? view.cdc?.hand : view.seats[view.you ?? 0].hand) ?? [];
  const active = colors().filter((c) => wanted.includes(c) && view.diseases[c] === "active");
  const fitting = (/** @type {string} */ card) => active.includes(cities[card]?.color);
  const card = hand.find(fitting) ?? Object.keys(cities).find(fitting) ?? Object.keys(cities)[0];
  return {
    card,
    color: fitting(card) ? cities[card].color : (active[0] ?? wanted[0]),
    held: hand.includes(card),
  };
}
