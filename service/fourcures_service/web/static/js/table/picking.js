/**
 * Narrowing the legal commands down to one, a field at a time. A pick is a command's fields as far
 * as they are chosen, with null for one that is to be left out. No rule of the game is known here.
 */

import { isEventCard } from "../lib/catalogue.js";
import { isCity } from "../map/board.js";
import { COMMANDS } from "./refinements.js";

/** @import { Command, Pick, View } from "../types.js" */

/** In the order in which they are asked for. Any other field follows, unless it holds a list. */
const FIELDS = ["pawn", "to", "color", "city", "seat", "card", "replace"];

/** The fields that are chosen on the map. */
export const CITY_FIELDS = ["to", "city", "replace"];

/** The fields that name a seat. */
const SEAT_FIELDS = ["pawn", "seat", "passenger"];

export const FREE_MOVES = ["drive", "shuttle_flight", "dispatch"];
export const PAID_MOVES = ["direct_flight", "charter_flight", "operations_flight"];

/** @param {{type: string}} command */
export const isMove = ({ type }) => FREE_MOVES.includes(type) || PAID_MOVES.includes(type);

/** Whether the game has stopped for event cards. @param {Command[]} legal */
export const isWindow = (legal) => legal.some(({ type }) => type === "pass");

/** Whether the game waits for actions, a player's or anybody else's. @param {View} view */
export const inActions = (view) => view.phase === view.acting_step;

/** These cannot be undone, or cost much, so a slip of the finger must not send them. */
export const needsConfirming = (/** @type {string} */ type) =>
  COMMANDS[type]?.confirm ??
  (isEventCard(type) || ["discard", "end_actions", "cure"].includes(type));

/** @param {Command[]} legal @param {Pick} pick */
export function matching(legal, pick) {
  return legal.filter((command) =>
    Object.entries(pick).every(([field, value]) => (Reflect.get(command, field) ?? null) === value),
  );
}

/**
 * What is still to be chosen among some commands, or null if nothing is.
 * @param {Command[]} commands
 * @returns {{field: string, values: any[]} | null}
 */
export function openQuestion(commands) {
  const first = COMMANDS[commands[0]?.type]?.fields ?? [];
  for (const field of new Set([...first, ...FIELDS, ...commands.flatMap(Object.keys)])) {
    const values = [...new Set(commands.map((command) => Reflect.get(command, field) ?? null))];
    if (values.length > 1 && !values.some(Array.isArray)) return { field, values };
  }
  return null;
}

/**
 * The answers that a click on the map can give, by city: the city itself, the only pawn in it that
 * is asked for, or its card unless that is there to be clicked in one's hand.
 * @param {View} view @param {{field: string, values: any[]} | null} question
 * @returns {Map<string, any>}
 */
export function answersOnMap({ seats, you, cdc }, question) {
  if (!question) return new Map();
  const { field, values } = question;
  const named = values.filter((value) => value !== null);
  if (SEAT_FIELDS.includes(field)) {
    const alone = (/** @type {number} */ seat) =>
      named.every((other) => other === seat || seats[other].city !== seats[seat].city);
    return new Map(named.filter(alone).map((seat) => [seats[seat].city, seat]));
  }
  const hands = [...(seats[you ?? 0].hand ?? []), ...(cdc?.hand ?? [])];
  const held = CITY_FIELDS.includes(field) ? [] : hands;
  return new Map(named.filter((id) => isCity(id) && !held.includes(id)).map((id) => [id, id]));
}

/** One pick for each way in which the commands differ in these fields.
 * @param {Command[]} commands @param {(keyof Command)[]} fields @returns {Pick[]} */
export function distinct(commands, fields) {
  const picks = commands.map((command) =>
    Object.fromEntries(fields.map((field) => [field, command[field] ?? null])),
  );
  return [...new Map(picks.map((pick) => [JSON.stringify(pick), pick])).values()];
}

/** The cure among some commands that costs just these cards.
 * @param {Command[]} cures @param {string[]} chosen */
export function cureWith(cures, chosen) {
  return cures.find(
    ({ cards }) => cards?.length === chosen.length && chosen.every((card) => cards.includes(card)),
  );
}
