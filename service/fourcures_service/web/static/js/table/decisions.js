/** What the dock asks of the person whom the game waits for, by phase. */

import { h } from "../lib/dom.js";
import { t, template } from "../lib/words.js";
import {
  actionButtons,
  button,
  consentButtons,
  eventButtons,
  otherButtons,
  windowButtons,
} from "./buttons.js";
import { finalNote } from "./finality.js";
import { forecastControls } from "./forecast.js";
import { described, phrase } from "./naming.js";
import { isWindow } from "./picking.js";
import { ratingSwitch } from "./study/rating.js";
import { reasonBefore } from "./talk/lines.js";

/** @import { Prompt } from "./questions.js" */
/** @import { Table } from "./table.js" */
/** @typedef {(table: Table, seat: number) => Prompt} Decision */

/** @type {Record<string, Decision>} */
export const DECISIONS = { actions, discard, consent, forecast };

/** @param {Table} table */
export function ownDecision(table) {
  const { phase, you } = table.view;
  return (DECISIONS[`${phase}`] ?? (isWindow(table.legal) ? eventWindow : anyOther))(
    table,
    you ?? 0,
  );
}

/** @type {Decision} */
function anyOther(table) {
  const phase = `${table.view.phase}`;
  return {
    title: template("phases", phase) ?? phase,
    note: template("table", `how.${phase}`),
    controls: [otherButtons(table), eventButtons(table)],
  };
}

/** @type {Decision} */
function actions(table, seat) {
  const { view } = table;
  const pawn = table.choice.pawn ?? seat;
  const ownPawn = button("own-pawn", () => table.choose({ pawn: null }), t("move_own_pawn"));
  const title = phrase(view, "your_turn", { seat });
  const how = t(table.rates ? "rate.on" : "how_to_move");
  if (!view.actions_left) {
    return {
      title,
      note: t("only_free_left"),
      controls: [otherButtons(table), eventButtons(table)],
    };
  }
  return {
    title,
    note: pawn === seat ? how : phrase(view, "moving_pawn", { pawn }),
    controls: [actionButtons(table), pawn !== seat && ownPawn, ratingSwitch(table)],
  };
}

/** @type {Decision} */
function discard(table, seat) {
  const { hand_size, hand_limit } = table.view.seats[seat];
  const count = hand_size - hand_limit;
  return {
    title: phrase(table.view, "you_discard", { seat, count }),
    note: t("how_to_discard"),
    controls: [eventButtons(table), otherButtons(table)],
  };
}

/** @type {Decision} */
function consent(table, seat) {
  return {
    title: phrase(table.view, "you_consent", { seat }),
    note: [proposal(table), " ", finalNote()],
    controls: consentButtons(table),
  };
}

/** @type {Decision} */
function forecast(table) {
  const note = [t("how_to_arrange"), " ", finalNote()];
  return { title: t("you_arrange"), note, controls: forecastControls(table) };
}

/** @type {Decision} */
function eventWindow(table, seat) {
  return {
    title: phrase(table.view, "you_window", { seat }),
    note: template("table", `window.${table.view.phase}`),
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
