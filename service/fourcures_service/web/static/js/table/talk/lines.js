/** Finding, among a game's events, what was said and by whom. */

import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { speech } from "../narration.js";

/** @import { GameEvent } from "../../types.js" */
/** @import { Table } from "../table.js" */

/** What a bot had last said of its plan by a version, within that turn. @param {Table} table */
export function reasonForTurn({ game, playback, view }, bot = view.active, by = playback.shown) {
  const shown = game.events.slice(0, by);
  const turn = shown.slice(shown.findLastIndex(({ type }) => type === "turn_started") + 1);
  const line = turn.findLast(({ type, seat }) => type === "reason_given" && seat === bot);
  return view.seats[bot].bot ? quoted(line) : null;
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
