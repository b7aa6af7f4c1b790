/** What a game's events add up to, beyond its view. */

/** @import { Command, GameEvent } from "../types.js" */

export const SPOKEN = ["chat_said", "signal_given", "reason_given", "hint_taken"];
/** What happens at the table and belongs to no move, so that no undo takes it back. */
const AT_THE_TABLE =
  /^(seat_|signal_|turn_planned|clock_|preferences_|action_undone|game_abandoned)/;

/**
 * The moves that stand, signals among them as in the record, and the versions of all that was taken back.
 * @param {GameEvent[]} events from the first on
 */
export function history(events) {
  /** @type {GameEvent[]} */
  const moves = [];
  /** @type {Set<number>} */
  const undone = new Set();
  for (const event of events) {
    if (["move_made", "signal_given"].includes(event.type)) moves.push(event);
    if (event.type !== "action_undone") continue;
    const [taken, ...saidSince] = moves.splice(moves.findLastIndex(({ signal }) => !signal));
    /** @param {string} card */
    const isHeld = (card) => !event.unheld.includes(card);
    moves.push(...saidSince.filter(({ signal }) => signal.cards?.some(isHeld) ?? true));
    const first = taken?.version ?? event.version;
    for (const { type, version } of events.slice(first - 1, event.version)) {
      if (!AT_THE_TABLE.test(type) && !SPOKEN.includes(type)) undone.add(version);
    }
  }
  return { moves, undone };
}

/** A number that changes with the position, and not with talk or seating. @param {GameEvent[]} events */
export function positionOf(events) {
  return events.findLast(({ type }) => ["move_made", "action_undone"].includes(type))?.version ?? 0;
}

/**
 * The request that was declined, if that is the latest move.
 * @param {GameEvent[]} events
 * @returns {{seat: number, by: number, command: Command} | null}
 */
export function justDeclined(events) {
  const no = events.slice(positionOf(events)).find(({ type }) => type === "consent_declined");
  const asked = no && events.findLast(({ type }) => type === "consent_requested");
  return asked ? { seat: asked.seat, by: no.seat, command: asked.command } : null;
}
