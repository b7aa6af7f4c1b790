/** What a game's events add up to, beyond its view. */

/** @import { Command, GameEvent } from "../types.js" */

export const SPOKEN = ["chat_said", "signal_given", "reason_given", "hint_taken"];
/** What happens at the table and belongs to no move, so that no undo takes it back. */
const AT_THE_TABLE =
  /^(seat_|signal_|turn_planned|clock_|preferences_|action_undone|game_abandoned)/;

/** @param {GameEvent} event */
const isMove = ({ type }) => type === "move_made" || type === "signal_given";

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
    if (isMove(event)) moves.push(event);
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

/**
 * In a game that began as a record: by version, the seats that somebody else played then. A seat is
 * its next mover's from the start of a turn, and its last mover's in the midst of one.
 * @param {GameEvent[]} events from the first on
 * @returns {Map<number, Record<number, {name: string | null, bot: string | null}>>}
 */
export function earlierOccupants(events) {
  /** @type {{move: number, by: string, name?: string}[]} */
  const standIns = events[0]?.stand_ins ?? [];
  const occupants = new Map();
  if (!standIns.length) return occupants;
  const byMove = new Map(standIns.map((standIn) => [standIn.move, standIn]));
  const moves = events
    .filter(isMove)
    .map(({ seat, version }, move) => ({ seat, version, ...byMove.get(move) }))
    .filter(({ by }) => by !== "preference");
  /** @type {Record<number, object>} */
  let seats = {};
  /** @param {(typeof moves)[0] | undefined} move @param {number} seat */
  const credit = (move, seat) => {
    const who = { name: move?.name ?? null, bot: move?.by === "human" ? null : move?.by };
    seats = { ...seats, [seat]: move?.by ? who : {} };
  };
  for (const move of moves.toReversed()) credit(move, move.seat);
  for (const event of events) {
    const { type, seat, version } = event;
    // What happens at the table itself is no part of the record.
    if (type.startsWith("seat_")) break;
    if (isMove(event) || type.endsWith("turn_started")) {
      const next = moves.find((move) => move.seat === seat && move.version >= version);
      if (next) credit(next, seat);
    }
    occupants.set(version, seats);
  }
  return occupants;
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
