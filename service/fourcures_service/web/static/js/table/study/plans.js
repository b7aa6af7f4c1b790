/** A hint: the bot's plans, best first, of which one is drawn on the map and can be followed. */

import { isEventCard } from "../../lib/catalogue.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { percent, t } from "../../lib/words.js";
import { button } from "../buttons.js";
import { finalMark, finalNote } from "../finality.js";
import { described } from "../naming.js";
import { inActions } from "../picking.js";
import { hedged } from "../review/findings.js";

/** @import { Step } from "../../map/route.js" */
/** @import { Command, Hint, Plan, View } from "../../types.js" */
/** @import { Prompt } from "../questions.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table @param {Hint} hint @returns {Plan} */
const chosenPlan = (table, hint) => hint.alternatives?.[table.choice.plan] ?? hint;

/** @param {Plan} plan */
const commandsOf = ({ plan, command }) => (plan?.length ? plan : [command]);

/** With a tenth, since good plans lie close together. @param {number} share */
export const chance = (share) => percent(hedged(share, 0.001), 1);

/** @param {View} view @param {Command[]} commands */
export const numbered = (view, commands) =>
  commands.map((command, index) => [
    h("span.step", null, h("i", null, index + 1), described(view, command)),
    " ",
  ]);

/** Of the plan on show, if any. @param {Table} table @returns {Step[] | null} */
export function adviceRoute(table) {
  const { hint, rated } = table.choice;
  const { seats, you } = table.view;
  if (!hint || hint === "thinking" || you === null) return null;
  const commands = rated ? (hint.rating?.better ?? []) : commandsOf(chosenPlan(table, hint));
  // A better turn sets out from where the pawns no longer stand.
  const places = seats.map(({ city }) => (rated ? null : city));
  return commands.map(({ pawn = you, to, city }) => {
    if (!to) return { city: city ?? places[you] };
    const from = places[pawn];
    return { from, city: (places[pawn] = to) };
  });
}

/** @param {Table} table @param {Hint} hint @returns {Prompt} */
export function hintPrompt(table, hint) {
  const { view } = table;
  const plan = chosenPlan(table, hint);
  const { command, reason, win_chance } = plan;
  const { alternatives = [], bot } = hint;
  const isAction = inActions(view) && !isEventCard(command.type) && command.type !== "end_actions";
  const mark = isAction ? finalMark(table, command) : finalNote(t("final_mark"));
  const steps = commandsOf(plan);
  const whole = () => table.travel(steps, view.you ?? 0);
  const several = alternatives.length > 1;
  const plans = alternatives.map((other, index) => planButton(table, other, index));
  return {
    title: [icon("hint"), " ", t("hint_from", { bot }), " ", !several && described(view, command)],
    note: [
      reason && [reason, " "],
      win_chance !== null && !several && t("win_chance", { chance: chance(win_chance) }),
    ],
    controls: [
      (several || steps.length > 1) &&
        h("div.plans", { role: "group", "aria-label": t("plans") }, plans),
      button(
        "follow",
        () => table.send(command),
        [t(steps.length > 1 ? "plan.first" : "follow_hint"), command.type !== "say" && mark],
        { class: "primary" },
      ),
      inActions(view) &&
        steps.length > 1 &&
        button("follow-plan", whole, [t("plan.whole"), finalMark(table, ...steps)]),
      button("cancel", () => table.choose({ hint: null }), t("close")),
    ],
  };
}

/** @param {Table} table @param {Plan} plan @param {number} index */
function planButton(table, plan, index) {
  const label = [
    plan.win_chance !== null && h("b.odds", { title: t("plans") }, chance(plan.win_chance)),
    h("span.grow", null, numbered(table.view, commandsOf(plan))),
  ];
  return button(`plan-${index}`, () => table.choose({ plan: index }), label, {
    "aria-pressed": index === table.choice.plan,
  });
}
