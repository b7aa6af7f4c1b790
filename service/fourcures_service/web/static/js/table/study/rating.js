/** Rating one's own turn. Its last move is held back until the bot has judged the whole. */

import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/words.js";
import { button, cancelButton } from "../buttons.js";
import { finalMark } from "../finality.js";
import { described } from "../naming.js";
import { chance, numbered } from "./plans.js";

/** @import { Command, Hint } from "../../types.js" */
/** @import { Prompt } from "../questions.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export const mayRate = ({ view, deciding }) =>
  deciding && view.options.hints && view.phase === "actions";

/** By the service's word on its cost. @param {Table} table @param {Command} command */
export async function endsTurn({ view, dryRuns }, command) {
  const actions = (await dryRuns.ask(command)).cost?.actions ?? 0;
  return command.type === "end_actions" || (actions > 0 && actions >= view.actions_left);
}

/** Among the actions. @param {Table} table */
export function ratingSwitch(table) {
  const toggle = () => {
    table.rates = !table.rates;
    table.redraw();
  };
  const props = { class: "toggle small", "aria-pressed": table.rates };
  return mayRate(table) && button("rates", toggle, t("rate"), props);
}

/** Beside "Confirm". @param {Table} table @param {Command} last */
export const rateButton = (table, last) =>
  mayRate(table) && button("rate", () => table.askForHint(last), [icon("hint"), t("rate")]);

/** @param {Table} table @param {Hint} hint @param {Command} last @returns {Prompt} */
export function ratingPrompt(table, { bot, rating }, last) {
  const { view } = table;
  const label = h("span", null, t("rate.play"), " ", described(view, last));
  const controls = [
    button("play-rated", () => table.post(last), [label, finalMark(table, last)], {
      class: "primary",
    }),
    cancelButton(table),
  ];
  if (!rating) return { title: t("rate.cannot", { bot }), controls };
  const { win_chance, best_win_chance, better, reason } = rating;
  const instead = h("p.plans", null, h("span", null, numbered(view, better)));
  return {
    title: [icon("hint"), " ", t("rate.yours", { chance: chance(win_chance) })],
    note: better.length
      ? [t("rate.better", { bot, chance: chance(best_win_chance) }), " ", reason]
      : t("rate.best", { bot }),
    controls: [better.length > 0 && instead, controls],
  };
}
