/** Under the map: whose decision it is, the moves on offer, and one's hand. */

import { roleNamed } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t, template } from "../lib/words.js";
import { actionButtons, button, consentButtons, eventButtons, windowButtons } from "./buttons.js";
import { hand } from "./cards.js";
import { commandName, described, phrase } from "./naming.js";
import { askingPrompt, forecastControls, hintPrompt, pickPrompt } from "./questions.js";
import { assign } from "./seating.js";

/** @import { View } from "../types.js" */
/** @import { Prompt } from "./questions.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table @param {() => void} showSeats */
export function dock(table, showSeats) {
  const { view, deciding } = table;
  const { title, note, controls } = prompt(table, showSeats);
  // Beside a question for another seat, the count would look like that seat's own.
  const acting = view.step === "actions" && !(deciding && view.you !== view.active);
  return [
    h(
      "div.prompt",
      null,
      h(
        "div.grow",
        { role: "status" },
        h("h2", { tabindex: -1, "data-key": "prompt" }, title),
        acting && actionPips(view, deciding),
        h("p.muted", null, note),
      ),
      clock(view),
      view.you !== null && helpers(table),
    ),
    h("div.row.controls", null, controls),
    hand(table),
  ];
}

/** @param {Table} table @param {() => void} showSeats @returns {Prompt} */
function prompt(table, showSeats) {
  const { pick, hint, asking } = table.choice;
  if (pick) return pickPrompt(table);
  if (hint && hint !== "thinking") return hintPrompt(table, hint);
  if (asking) return askingPrompt(table);
  if (table.deciding) return ownDecision(table);
  const { you, seats } = table.game.latest;
  const { title, note, controls } = table.playback.current
    ? othersDecision(table)
    : catchingUp(table);
  const minded = you !== null && seats[you].bot;
  const takeBack = () => you !== null && assign(table, you, null);
  return {
    title,
    note: table.game.botIsSlow
      ? t("bot_slow")
      : (note ?? (minded ? t("minded") : you === null && t("watching"))),
    controls: [
      controls,
      eventButtons(table),
      minded && button("take-back", takeBack, t("take_back"), { class: "primary" }),
      seats.some(({ open }) => open) &&
        button("open-seat", showSeats, [icon("person"), t("seat_is_open")], { class: "primary" }),
    ],
  };
}

/** @param {Table} table @returns {Prompt} */
function ownDecision(table) {
  const { view } = table;
  const seat = view.you ?? 0;
  switch (view.phase) {
    case "actions":
      return {
        title: phrase(view, "your_turn", { seat }),
        note: t("how_to_move"),
        controls: actionButtons(table),
      };
    case "discard":
      return {
        title: phrase(view, "you_discard", {
          seat,
          count: view.seats[seat].hand_size - roleNamed(view.seats[seat].role).hand_limit,
        }),
        note: t("how_to_discard"),
        controls: eventButtons(table),
      };
    case "consent":
      return {
        title: phrase(view, "you_consent", { seat }),
        note: proposal(view),
        controls: consentButtons(table),
      };
    case "forecast":
      return {
        title: t("you_arrange"),
        note: t("how_to_arrange"),
        controls: forecastControls(table),
      };
    default:
      return {
        title: phrase(view, "you_window", { seat }),
        note: t(`window.${view.phase}`),
        controls: windowButtons(table),
      };
  }
}

/** @param {Table} table @returns {Prompt} */
function othersDecision(table) {
  const { view } = table;
  if (view.phase === "actions") return { title: phrase(view, "their_turn", { seat: view.active }) };
  return {
    title: phrase(view, "waiting_for", { teammates: view.waiting_for }),
    note: view.proposal ? proposal(view) : template("phases", view.phase ?? ""),
    controls: view.forecast && forecastControls(table),
  };
}

/** @param {Table} table @returns {Prompt} */
function catchingUp({ view, playback }) {
  const key = view.step === "actions" ? "their_turn" : "turn_ends";
  const skip = button("skip", () => playback.skip(), [icon("end_actions"), t("skip")]);
  return { title: phrase(view, key, { seat: view.active }), controls: key === "turn_ends" && skip };
}

/** @param {View} view */
function proposal(view) {
  if (!view.proposal) return null;
  const { seat, command } = view.proposal;
  return h(
    "span.proposal",
    null,
    phrase(view, "proposes", { seat }),
    " ",
    described(view, command),
  );
}

/** @param {View} view @param {boolean} own */
function actionPips({ actions_left: count, phase, seats, active }, own) {
  const length = Math.max(count, roleNamed(seats[active].role).actions);
  const pips = Array.from({ length }, (_, i) => h("i", { class: i < count && "on" }));
  return h(
    "span.actions-left",
    null,
    h("span.pips", { "aria-hidden": true }, pips),
    own && count === 1 && phase === "actions"
      ? h("span.tag.final", null, icon("lock"), t("final"))
      : t("actions_left", { count }),
  );
}

/** @param {View} view */
function clock({ deadline }) {
  if (!deadline) return null;
  const seconds = Math.max(0, Math.round((Date.parse(deadline) - Date.now()) / 1000));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const time = parts
    .map((part) => `${part}`.padStart(2, "0"))
    .join(":")
    .replace(/^00:0?/, "");
  return h("span.tag", { role: "timer", class: seconds < 15 && "bad" }, icon("clock"), time);
}

/** @param {Table} table */
function helpers(table) {
  const thinking = table.choice.hint === "thinking";
  /** @param {string} key */
  const label = (key) => h("span.wide-only", null, t(key));
  return h(
    "div.row.helpers",
    { "data-key": "helpers" },
    button("undo", () => table.undo(), [icon("undo"), label("undo")], {
      disabled: !(table.playback.current && table.view.can_undo),
    }),
    button(
      "hint",
      () => table.askForHint(),
      [icon("hint"), label(thinking ? "thinking" : "hint")],
      {
        class: thinking && "thinking",
        disabled: !table.deciding || thinking,
      },
    ),
    button(
      "end_actions",
      () => table.pick({ type: "end_actions" }),
      [icon("end_actions"), h("span.wide-only", null, commandName("end_actions"))],
      {
        disabled: !(table.deciding && table.view.phase === "actions"),
      },
    ),
  );
}
