/** The dock's content while a move is picked, a forecast arranged or a hint shown. */

import { isEventCard } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { helpOn, nameOf, percent, t } from "../lib/words.js";
import { button, eventButtons, finalMark, requestButtons } from "./buttons.js";
import { chip, suit } from "./cards.js";
import { commandName, described, emblem, penFor } from "./naming.js";
import { written } from "./narration.js";
import { cureWith } from "./picking.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Hint } from "../types.js" */
/** @import { Table } from "./table.js" */
/** @typedef {{title: Child, note?: Child, controls?: Child}} Prompt */

/** With more answers than this, they are chosen on the map alone. */
const MOST_ANSWERS_LISTED = 9;

/** @param {Table} table @returns {Prompt} */
export function pickPrompt(table) {
  const { view, candidates, question, choice } = table;
  const { type } = candidates[0];
  const cancel = button("cancel", () => table.choose({ pick: null }), t("cancel"));
  if (question) {
    const { field, values } = question;
    const answers = values.map((value) =>
      button(
        `answer-${value}`,
        () => table.answer(field, value),
        written(field, value, penFor(view)),
      ),
    );
    return {
      title: h(
        "span",
        { "data-question": field },
        h("b", null, commandName(type)),
        " · ",
        t(`ask.${field}`),
      ),
      note: helpOn(type),
      controls: [values.length <= MOST_ANSWERS_LISTED && answers, cancel],
    };
  }
  const command = type === "cure" ? cureWith(candidates, choice.cards) : candidates[0];
  const confirm = button(
    "confirm",
    () => command && table.send(command),
    [icon("check"), t("confirm"), type === "cure" && finalMark(table)],
    { class: "primary", disabled: !command },
  );
  const instead = type === "discard" && eventButtons(table, (e) => e.type === choice.pick?.card);
  return {
    title: command ? described(view, command) : h("b", null, commandName(type)),
    note: noteOnConfirming(table),
    controls: [confirm, instead, cancel],
  };
}

/** @param {Table} table */
function noteOnConfirming({ view, candidates: [first, second] }) {
  if (first.type === "end_actions") return t("actions_unused", { count: view.actions_left });
  if (first.type === "cure")
    return second && t("choose_cure_cards", { count: first.cards?.length });
  return isEventCard(first.type) && helpOn(first.type);
}

/** @param {Table} table @returns {Prompt} */
export function askingPrompt(table) {
  const cancel = button("cancel", () => table.choose({ asking: false }), t("cancel"));
  return { title: t("ask_for_event"), controls: [requestButtons(table), cancel] };
}

/** @param {Table} table @param {Hint} hint @returns {Prompt} */
export function hintPrompt(table, { bot, command, reason, win_chance }) {
  const isAction = table.view.phase === "actions" && !isEventCard(command.type);
  return {
    title: [icon("hint"), " ", t("hint_from", { bot }), " ", described(table.view, command)],
    note: [
      reason && h("span", { lang: "en" }, reason, " "),
      win_chance !== null && t("win_chance", { chance: percent(win_chance) }),
    ],
    controls: [
      button(
        "follow",
        () => table.send(command),
        [t("follow_hint"), isAction && finalMark(table)],
        {
          class: "primary",
        },
      ),
      button("cancel", () => table.choose({ hint: null }), t("close")),
    ],
  };
}

/** The forecast cards: its holder drags them, or moves them with their buttons.
 * @param {Table} table */
export function forecastControls(table) {
  const order = table.choice.order ?? table.view.forecast ?? [];
  if (!table.deciding) return order.map(chip);
  /** @param {string} city @param {number} place */
  const move = (city, place) => {
    if (!order.includes(city) || place < 0 || place >= order.length) return;
    const others = order.filter((other) => other !== city);
    table.choose({ order: [...others.slice(0, place), city, ...others.slice(place)] });
  };
  /** @param {string} city @param {number} place @param {"earlier" | "later"} way */
  const nudge = (city, place, way) =>
    button(`${way}-${city}`, () => move(city, place), icon(way === "earlier" ? "left" : "right"), {
      class: "quiet small",
      "aria-label": t(way, { city: nameOf(city) }),
      "aria-disabled": place < 0 || place >= order.length,
    });
  const cards = order.map((city, place) =>
    h(
      `li.${suit(city)}`,
      {
        draggable: "true",
        ondragstart: (/** @type {DragEvent} */ drag) => drag.dataTransfer?.setData("text", city),
        ondragover: (/** @type {DragEvent} */ drag) => drag.preventDefault(),
        ondrop: (/** @type {DragEvent} */ drag) => {
          drag.preventDefault();
          move(drag.dataTransfer?.getData("text") ?? "", place);
        },
      },
      nudge(city, place - 1, "earlier"),
      h("span.place", null, `${place + 1}. `, emblem(city), nameOf(city)),
      nudge(city, place + 1, "later"),
    ),
  );
  const send = () => table.send({ type: "arrange", order });
  return [
    h("ol.forecast", null, cards),
    button("arrange", send, t("confirm"), { class: "primary" }),
  ];
}
