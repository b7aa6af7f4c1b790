/** The dock's content while a move is picked. */

import { h } from "../lib/dom.js";
import { helpOn, t, template } from "../lib/words.js";
import { button, cancelButton, confirmButton, eventButtons, requestButtons } from "./buttons.js";
import { finalMark, finalNote, whyFinal } from "./finality.js";
import { commandName, described, secrecyNote, valueName } from "./naming.js";
import { CITY_FIELDS, cureWith, inActions, matching, needsConfirming } from "./picking.js";
import { rateButton } from "./study/rating.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Command } from "../types.js" */
/** @import { Table } from "./table.js" */
/** @typedef {{title: Child, note?: Child, controls?: Child}} Prompt */

/** With more answers than this, they are chosen on the map alone. */
const MOST_ANSWERS_LISTED = 9;

/** @param {Table} table @returns {Prompt} */
export function pickPrompt(table) {
  const { view, candidates, question, choice } = table;
  const { type } = candidates[0];
  if (question) {
    const { field, values } = question;
    const many = values.length > MOST_ANSWERS_LISTED;
    const listed = many && CITY_FIELDS.includes(field) ? values.filter((v) => v === null) : values;
    const asked = template("table", `ask.${type}.${field}`) ?? template("table", `ask.${field}`);
    return {
      title: h(
        "span",
        { "data-question": field },
        h("b", null, commandName(type)),
        " · ",
        asked ?? t("ask.other"),
      ),
      note: noteOnAsking(table),
      controls: [
        listed.map((value) => answerButton(table, field, value, many)),
        cancelButton(table),
      ],
    };
  }
  const command = type === "cure" ? cureWith(candidates, choice.cards) : candidates[0];
  const own = command && table.refinement.confirming?.(table, command);
  const rate = type === "end_actions" && command && rateButton(table, command);
  const instead = type === "discard" && eventButtons(table, (e) => e.type === choice.pick?.card);
  return {
    title: command ? described(view, command) : h("b", null, commandName(type)),
    note: own?.note ?? noteOnConfirming(table, command),
    controls: [confirmButton(table, command, own?.ready), instead, rate, cancelButton(table)],
  };
}

/** @param {Table} table @param {string} field @param {any} value @param {boolean} small */
function answerButton(table, field, value, small) {
  const left = matching(table.candidates, { [field]: value });
  const { type } = left[0];
  const sends = left.length === 1 && !needsConfirming(type) && inActions(table.view);
  const name = h("span", null, valueName(table.view, type, field, value));
  const more = table.refinement.afterAnswer?.(table.view, field, value);
  const label = [name, more, sends && finalMark(table, left[0])];
  return button(`answer-${value}`, () => table.answer(field, value), label, {
    class: small && "small",
    title: helpOn(`${value}`) || null,
  });
}

/** @param {Table} table */
function noteOnAsking({ view, candidates, question }) {
  const { type, seat } = candidates[0];
  if (type === "take_card" && question?.field === "card") return secrecyNote(view, seat ?? 0);
  return helpOn(type);
}

/** @param {Table} table @param {Command} [command] none while a cure's cards do not add up */
function noteOnConfirming(table, command) {
  const [{ type, cards }, another] = table.candidates;
  const count = table.view.actions_left;
  if (type === "end_actions" && count)
    return [t("actions_unused", { count }), " ", finalNote(t("final_mark"))];
  if (type !== "cure") return [helpOn(command?.role ?? type), " ", finalNote()];
  const mixed = table.candidates.some((cure) => cure.cards?.length !== cards?.length);
  const choose =
    another && t(mixed ? "choose_cure_pairs" : "choose_cure_cards", { count: cards?.length });
  return [choose, " ", command && finalNote(whyFinal(table, table.dryRuns.known(command)))];
}

/** @param {Table} table @returns {Prompt} */
export function askingPrompt(table) {
  return { title: t("ask_for_event"), controls: [requestButtons(table), cancelButton(table)] };
}
