/** What the dock asks of the person whom the game waits for, by phase. */

import { roleNamed } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { actionButtons, button, consentButtons, eventButtons, windowButtons } from "./buttons.js";
import { finalNote } from "./finality.js";
import { forecastControls } from "./forecast.js";
import { described, phrase } from "./naming.js";
import { reasonBefore } from "./talk/lines.js";

/** @import { Prompt } from "./questions.js" */
/** @import { Table } from "./table.js" */
/** @typedef {(table: Table, seat: number) => Prompt} Decision */

/** Any other phase is a chance to play an event. @type {Record<string, Decision>} */
const DECISIONS = { actions, discard, consent, forecast };

/** @param {Table} table */
export function ownDecision(table) {
  const { phase, you } = table.view;
  return (DECISIONS[`${phase}`] ?? eventWindow)(table, you ?? 0);
}

/** @type {Decision} */
function actions(table, seat) {
  const { view } = table;
  const pawn = table.choice.pawn ?? seat;
  const ownPawn = button("own-pawn", () => table.choose({ pawn: null }), t("move_own_pawn"));
  return {
    title: phrase(view, "your_turn", { seat }),
    note: pawn === seat ? t("how_to_move") : phrase(view, "moving_pawn", { pawn }),
    controls: [actionButtons(table), pawn !== seat && ownPawn],
  };
}

/** @type {Decision} */
function discard(table, seat) {
  const { hand_size, role } = table.view.seats[seat];
  const count = hand_size - roleNamed(role).hand_limit;
  return {
    title: phrase(table.view, "you_discard", { seat, count }),
    note: t("how_to_discard"),
    controls: eventButtons(table),
  };
}

/** @type {Decision} */
function consent(table, seat) {
  return {
    title: phrase(table.view, "you_consent", { seat }),
    note: [proposal(table), " ", finalNote(t("no_undo"))],
    controls: consentButtons(table),
  };
}

/** @type {Decision} */
function forecast(table) {
  const note = [t("how_to_arrange"), " ", finalNote(t("no_undo"))];
  return { title: t("you_arrange"), note, controls: forecastControls(table) };
}

/** @type {Decision} */
function eventWindow(table, seat) {
  return {
    title: phrase(table.view, "you_window", { seat }),
    note: t(`window.${table.view.phase}`),
    controls: windowButtons(table),
  };
}

/** @param {Table} table */
export function proposal(table) {
  const { view } = table;
  if (!view.proposal) return null;
  const { seat, command } = view.proposal;
  return h(
    "span.proposal",
    null,
    phrase(view, "proposes", { seat }),
    " ",
    described(view, command),
    reasonBefore(table, "consent_requested"),
  );
}
