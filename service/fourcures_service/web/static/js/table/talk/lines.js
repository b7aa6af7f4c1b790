/** Finding, among a game's events, what was said and by whom. */

import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { speech } from "../narration.js";

/** @import { GameEvent } from "../../types.js" */
/** @import { Table } from "../table.js" */

/** What the bot whose turn is on show has last said of its plan. @param {Table} table */
export function reasonForTurn({ game, playback, view }) {
  const shown = game.events.slice(0, playback.shown);
  const turn = shown.slice(shown.findLastIndex(({ type }) => type === "turn_started") + 1);
  const line = turn.findLast(({ type, seat }) => type === "reason_given" && seat === view.active);
  return view.seats[view.active].bot ? quoted(line) : null;
}

/** What a bot said just before the latest event of a type, which one of its moves caused.
 * @param {Table} table @param {"consent_requested" | "consent_declined"} type */
export function reasonBefore({ game }, type) {
  const { events } = game;
  const end = events.findLastIndex((event) => event.type === type);
  const move = events.findLastIndex((event, index) => index < end && event.type === "move_made");
  const line = events[move - 1];
  return line?.type === "reason_given" && line.seat === events[move].seat ? quoted(line) : null;
}

/** @param {GameEvent | undefined} line */
const quoted = (line) =>
  line &&
  h(
    "span.reason",
    null,
    icon("chat"),
    " ",
    speech(line).map(({ text }) => text),
  );
