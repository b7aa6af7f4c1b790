/** Events as plain sentences, by the same steps as the terminal's narration. */

import { comma, filled, template } from "../lib/words.js";
import { lineWords } from "./talk/wording.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { GameEvent } from "../types.js" */

/**
 * @typedef {object} Pen How the things in a sentence are written.
 * @property {(seat: number) => Child} seat
 * @property {(id: string) => Child} thing a city, a card, a role or a color
 */

const SEAT_PARAMETERS = [
  "seat",
  "active",
  "pawn",
  "giver",
  "receiver",
  "holder",
  "teammates",
  "passenger",
];
const TEXT_PARAMETERS = ["name", "bot"];

/** @type {Record<string, (event: GameEvent) => string | false | null>} */
export const VARIANTS = {
  move_made: (event) => event.command.type,
  pawn_moved: (event) => event.by,
  infection_prevented: (event) => event.by,
  game_lost: (event) => event.loss,
  station_built: (event) => event.replaced && "moved",
  cubes_removed: (event) => event.automatic && "automatic",
  event_played: (event) => event.stored && "stored",
  outbreak_occurred: (event) => event.source && "chain",
  epidemic_struck: (event) => !event.city && "empty",
  infection_card_drawn: (event) => !event.city && "empty",
  chat_said: (event) => event.seat === null && "host",
  seat_opened: (event) => event.left && "left",
  game_abandoned: (event) => event.seat === null && "host",
  terrorist_moved: (event) => event.city && "seen",
  terrorist_drew: (event) => event.card && "seen",
  cards_drawn: (event) => (event.count ? event.cards === null && "hidden" : "only_epidemics"),
  consent_requested: ({ command }) => {
    if ("holder" in command) return "event";
    return "pawn" in command ? "move" : command.type;
  },
};

/**
 * @param {GameEvent} event
 * @param {Pen} pen
 * @returns {Child[] | null} null for an event that is not worth a sentence
 */
export function sentence(event, pen) {
  const variant = VARIANTS[event.type]?.(event);
  const text = template("events", variant ? `${event.type}.${variant}` : event.type, event.count);
  if (text === undefined) return null;
  // An event card's command bears the card's name.
  /** @type {Record<string, any>} */
  const values = { card: event.command?.type, ...event.command, ...event };
  // A list's `full_` twin also names the Mutation cards.
  const valueOf = (/** @type {string} */ name) => values[`full_${name}`] ?? values[name];
  return filled(text, (parameter) =>
    parameter === "text" ? lineWords(event, pen) : written(parameter, valueOf(parameter), pen),
  );
}

/** @param {string} parameter @param {any} value @param {Pen} pen @returns {Child} */
export function written(parameter, value, pen) {
  if (Array.isArray(value)) {
    return value.map((item, index) => [index ? comma() : "", written(parameter, item, pen)]);
  }
  if (SEAT_PARAMETERS.includes(parameter)) return pen.seat(value);
  return typeof value === "string" && !TEXT_PARAMETERS.includes(parameter)
    ? pen.thing(value)
    : value;
}
