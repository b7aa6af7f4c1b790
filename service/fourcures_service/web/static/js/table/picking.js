/**
 * Narrowing the legal commands down to one, a field at a time. A pick is a command's fields as far
 * as they are chosen, with null for one that is to be left out. No rule of the game is known here.
 */

import { isEventCard } from "../lib/catalogue.js";

/** @import { Command, Pick } from "../types.js" */

/** In the order in which they are asked for. Any other field follows, unless it holds a list. */
const FIELDS = ["color", "pawn", "to", "city", "seat", "card", "replace"];

/** The fields that are chosen on the map. */
export const CITY_FIELDS = ["to", "city", "replace"];

/** These cannot be undone, or cost much, so a slip of the finger must not send them. */
export const needsConfirming = (/** @type {string} */ type) =>
  isEventCard(type) || ["discard", "end_actions", "cure"].includes(type);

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
  for (const field of new Set([...FIELDS, ...commands.flatMap(Object.keys)])) {
    const values = [...new Set(commands.map((command) => Reflect.get(command, field) ?? null))];
    if (values.length > 1 && !values.some(Array.isArray)) return { field, values };
  }
  return null;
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
