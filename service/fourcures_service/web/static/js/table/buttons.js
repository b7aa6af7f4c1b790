/** The buttons for moves that need no city: what can be done where the pawn stands, and answers. */

import { isEventCard } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { icon, shape } from "../lib/icons.js";
import { helpOn, nameOf, t } from "../lib/words.js";
import { costTag, finalMark } from "./finality.js";
import { commandName, described, phrase } from "./naming.js";
import { distinct, inActions, isMove, matching, needsConfirming } from "./picking.js";
import { COMMANDS, SLOTS } from "./refinements.js";
import { grey, whyNot } from "./refusals.js";

/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Command, Pick } from "../types.js" */
/** @import { Table } from "./table.js" */

/** The base game's commands, which have controls of their own. */
const PLACED = [
  ...["treat", "build_station", "give_card", "take_card", "cure", "store_event", "end_actions"],
  ...["discard", "arrange", "pass", "accept", "decline", "show_hand"],
];

/** Whether nothing else on the page leads to this command. @param {string} type */
export const needsButton = (type) =>
  !(COMMANDS[type]?.placed ?? (PLACED.includes(type) || isMove({ type }) || isEventCard(type)));

/** @param {string} key @param {() => unknown} onclick @param {Child} label @param {Props} [props] */
export function button(key, onclick, label, props) {
  return h("button", { type: "button", "data-key": key, onclick, ...props }, label);
}

/** @param {() => unknown} onclick */
export const closeButton = (onclick, key = "close") =>
  button(key, onclick, icon("close"), { class: "quiet square", "aria-label": t("close") });

/** Puts down whatever is being chosen. @param {Table} table */
export const cancelButton = (table) => button("cancel", () => table.cancel(), t("cancel"));

/** @param {Table} table @param {Command | undefined} command none while the choice is not whole */
export const confirmButton = (table, command, ready = true) =>
  button("confirm", () => command && ready && table.send(command), [icon("check"), t("confirm")], {
    class: "primary",
    disabled: !command,
    "aria-disabled": !ready || null,
  });

/** For what cannot be done now, so that it can be found.
 * @param {Table} table @param {string} type @param {() => string | Promise<string>} [why] */
export const greyButton = (table, type, why = () => whyNot(table, type)) =>
  button(type, () => {}, [icon(type), commandName(type)], grey(why));

/** With its cost. Of several commands, the answer that settles it bears the padlock.
 * @param {Table} table @param {Pick} pick @param {Child} label @param {Props} props */
export function actionButton(table, pick, label, props) {
  const [first, second] = matching(table.legal, pick);
  const symbol = icon(first.type.endsWith("_card") ? "share" : first.type);
  const marks = [costTag(table, first), !second && finalMark(table, first)];
  const key = Object.values(pick).filter(Boolean).join("-");
  return button(key, () => table.pick(pick), [symbol, h("span", null, label), marks], props);
}

/** The four actions that every role has are always shown, so that they can be found.
 * @param {Table} table */
export function actionsHere(table) {
  const { legal, view } = table;
  /** @param {string} type @param {Child} [label] @param {Pick} [fields] */
  const action = (type, label = commandName(type), fields = {}) =>
    actionButton(table, { type, ...fields }, label, { class: type === "cure" && "primary" });
  /** @param {string} type */
  const byColor = (type) =>
    distinct(matching(legal, { type, city: null }), ["color"]).map(({ color }) => {
      const label = [commandName(type), " ", shape(`${color}`), " ", nameOf(`${color}`)];
      return action(type, label, { color, city: null });
    });
  /** @param {string} type */
  const whole = (type) => {
    const [first, second] = matching(legal, { type });
    return first ? [action(type, second ? undefined : described(view, first))] : [];
  };
  return {
    treat: byColor("treat"),
    build_station: whole("build_station"),
    share: [...whole("give_card"), ...whole("take_card")],
    cure: byColor("cure"),
    store_event: whole("store_event"),
  };
}

/** One for each other type of command that is listed, in whatever phase. @param {Table} table */
export function otherButtons(table) {
  const { legal, view } = table;
  const types = [...new Set(legal.map(({ type }) => type))].filter(needsButton);
  const buttons = types.map((type) => {
    const [first, second] = matching(legal, { type });
    const label = [
      icon(type),
      h("span", null, second ? commandName(type) : described(view, first)),
      costTag(table, first),
      !second && !needsConfirming(type) && inActions(view) && finalMark(table, first),
    ];
    return button(type, () => table.pick({ type }), label, { title: helpOn(type) || null });
  });
  return [SLOTS.buttons.map((more) => more(table)), buttons];
}

/** @param {Table} table */
export function actionButtons(table) {
  const { store_event, ...usual } = actionsHere(table);
  const requests = requestButtons(table);
  return [
    Object.entries(usual).map(([type, buttons]) =>
      buttons.length ? buttons : greyButton(table, type),
    ),
    store_event,
    otherButtons(table),
    requests.length > 1
      ? button(
          "ask",
          () => table.choose({ asking: true, city: null }),
          [icon("event"), t("ask_for_event")],
          { class: "event-button" },
        )
      : requests,
  ];
}

/** For teammates' events. One's own are played from the hand. @param {Table} table */
export const requestButtons = (table) => eventButtons(table, (pick) => pick.holder !== null);

/** @param {Table} table @param {(pick: Pick) => boolean} [wanted] */
export function eventButtons(table, wanted = () => true) {
  const events = table.legal.filter(({ type }) => isEventCard(type));
  return distinct(events, ["type", "holder"])
    .filter(wanted)
    .map((pick) => {
      const card = `${pick.type}`;
      const label = phrase(table.view, pick.holder === null ? "play_event" : "ask_event", { card });
      const props = { class: "event-button", title: helpOn(card) };
      return button(card, () => table.pick(pick), [icon("event"), h("span", null, label)], props);
    });
}

/** @param {Table} table */
export function windowButtons(table) {
  return [
    button("pass", () => table.send({ type: "pass" }), commandName("pass"), { class: "primary" }),
    button("pass-turn", () => table.send({ type: "pass", until: "turn_end" }), t("pass_turn")),
    eventButtons(table),
    otherButtons(table),
  ];
}

/** @param {Table} table */
export function consentButtons(table) {
  return ["accept", "decline"].map((type, index) =>
    button(type, () => table.send({ type }), [icon(index ? "close" : "check"), commandName(type)], {
      class: !index && "primary",
    }),
  );
}
