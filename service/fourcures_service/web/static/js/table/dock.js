/** Under the map: whose decision it is, the moves on offer, and one's hand. */

import { roleNamed } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t, template } from "../lib/words.js";
import { button, cancelButton, eventButtons, otherButtons } from "./buttons.js";
import { hand } from "./cards.js";
import { ownDecision, proposal } from "./decisions.js";
import { finalNote } from "./finality.js";
import { forecastControls } from "./forecast.js";
import { justDeclined } from "./history.js";
import { commandName, described, phrase, secrecyNote } from "./naming.js";
import { inActions } from "./picking.js";
import { askingPrompt, pickPrompt } from "./questions.js";
import { namingPrompt } from "./real/card-naming.js";
import { SLOTS } from "./refinements.js";
import { grey, reason } from "./refusals.js";
import { assign } from "./seating.js";
import { hintPrompt } from "./study/plans.js";
import { ratingPrompt } from "./study/rating.js";
import { handNote } from "./talk/hands.js";
import { reasonBefore, reasonForTurn } from "./talk/lines.js";
import { planForMe, signalPrompt } from "./talk/signalling.js";
import { isOnTeam, withdrawButton } from "./talk/voice.js";

/** @import { Prompt } from "./questions.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table @param {() => void} showSeats */
export function dock(table, showSeats) {
  const { view, deciding } = table;
  const { title, note, controls } = prompt(table, showSeats);
  const atBoard = !!table.awaited || table.chores.waiting;
  // Beside a question for another seat, the count would look like that seat's own.
  const acting =
    view.step === view.acting_step && !(deciding && view.you !== view.active) && !atBoard;
  // Treating twice is meant, but one "Continue" or "Agree" must not answer the next question too.
  const about = inActions(view) ? view.turn : deciding && table.position;
  const secrecy = view.you !== null && !view.exposed && secrecyNote(view, view.you);
  return [
    !table.chores.waiting && !table.choice.hint && table.chores.content(),
    h(
      "div.prompt",
      { "data-key": "question", class: table.awaited && "brief" },
      h(
        "div.grow",
        { role: "status" },
        h("h2", { tabindex: -1, "data-key": "prompt" }, title),
        acting && actionPips(table),
        h("p.muted", null, note),
      ),
      table.game.clock.face(),
      table.awaited ? undoButton(table) : !atBoard && view.you !== null && helpers(table),
    ),
    table.chores.waiting && table.chores.content(),
    declined(table),
    !atBoard && planForMe(table),
    h(
      "div.row.controls",
      { "data-key": "controls", "data-about": about },
      controls,
      table.chores.waiting && undoButton(table),
    ),
    !atBoard && [SLOTS.dock.map((part) => part(table)), hand(table)],
    handNote(table),
    secrecy && h("small", { "data-key": "secrecy" }, secrecy),
  ];
}

/** @param {Table} table @param {() => void} showSeats @returns {Prompt} */
function prompt(table, showSeats) {
  const { pick, hint, asking, signal, rated } = table.choice;
  if (signal) return signalPrompt(table, signal);
  if (table.chores.waiting) return table.chores.prompt();
  if (table.awaited) return namingPrompt(table, table.awaited);
  if (pick) return (table.refinement.prompt ?? pickPrompt)(table);
  if (hint && hint !== "thinking")
    return rated ? ratingPrompt(table, hint, rated) : hintPrompt(table, hint);
  if (rated) return { title: t("rate.busy"), controls: cancelButton(table) };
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
      otherButtons(table),
      minded && button("take-back", takeBack, t("take_back"), { class: "primary" }),
      seats.some(({ open }) => open) &&
        button("open-seat", showSeats, [icon("person"), t("seat_is_open")], { class: "primary" }),
    ],
  };
}

/** @param {Table} table @returns {Prompt} */
function othersDecision(table) {
  const { view } = table;
  if (inActions(view)) {
    return { title: phrase(view, "their_turn", { seat: view.active }), note: reasonForTurn(table) };
  }
  return {
    title: phrase(view, "waiting_for", { teammates: view.waiting_for }),
    note: view.proposal ? proposal(table) : template("phases", view.phase ?? ""),
    controls: [view.forecast && forecastControls(table), withdrawButton(table)],
  };
}

/** @param {Table} table @returns {Prompt} */
function catchingUp(table) {
  const { view, playback } = table;
  const key = view.step === view.acting_step ? "their_turn" : "turn_ends";
  const skip = button("skip", () => playback.skip(), [icon("end_actions"), t("skip")]);
  return {
    title: phrase(view, key, { seat: view.active }),
    note: reasonForTurn(table),
    controls: key === "turn_ends" && !playback.halted && skip,
  };
}

/** @param {Table} table */
function actionPips({ view, game, deciding: own }) {
  const { actions_left: count, phase, seats, active } = view;
  const byRole = view.step === "actions" || !isOnTeam(view, active);
  const usual = byRole ? roleNamed(seats[active].role).actions : 0;
  const length = Math.max(count, usual);
  const pips = Array.from({ length }, (_, i) => h("i", { class: i < count && "on" }));
  return h(
    "span.actions-left",
    null,
    h("span.pips", { "aria-hidden": true }, pips),
    own && count === 1 && phase === "actions" && !game.isReal
      ? finalNote(template("finality", "undo_after_actions"))
      : t("actions_left", { count }),
  );
}

/** A teammate's no stays on show until the next move. @param {Table} table */
function declined(table) {
  const { game, view, playback } = table;
  const no = playback.current && justDeclined(game.events);
  if (!no || no.seat !== view.you) return null;
  const words = [phrase(view, "declined", { seat: no.by }), " ", described(view, no.command)];
  return h(
    "p.declined",
    { role: "alert", "data-key": "declined" },
    words,
    reasonBefore(table, "consent_declined"),
  );
}

/** @param {Table} table @param {string} key @param {() => unknown} act @param {string} label
 * @param {string | false} obstacle the code of why it is grey */
const helper = ({ view, choice }, key, act, label, obstacle) =>
  button(key, act, [icon(key), label], {
    class: key === "hint" && choice.hint === "thinking" && "thinking",
    ...(obstacle && grey(() => reason(view, { code: obstacle }))),
  });

/** @param {Table} table */
function undoButton(table) {
  const { view, playback } = table;
  const why = playback.current ? (view.why_no_undo ?? "nothing_to_undo") : "catching_up";
  const obstacle = !(playback.current && view.can_undo) && why;
  return helper(table, "undo", () => table.undo(), t("undo"), obstacle);
}

/** @param {Table} table */
function helpers(table) {
  const { view, deciding, choice } = table;
  const acting = deciding && view.legal.some(({ type }) => type === "end_actions");
  const end = () => table.pick({ type: "end_actions" });
  const hint = t(choice.hint === "thinking" ? "thinking" : "hint");
  return h(
    "div.row.helpers",
    { "data-key": "helpers" },
    undoButton(table),
    view.options.hints &&
      helper(table, "hint", () => table.askForHint(), hint, !deciding && "no_decision"),
    helper(table, "end_actions", end, commandName("end_actions"), !acting && "not_acting"),
  );
}
