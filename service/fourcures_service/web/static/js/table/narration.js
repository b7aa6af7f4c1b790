/** The service's sentences, and the page's own phrases, with seats and cities drawn by a pen. */

import { comma, filled, template } from "../lib/words.js";
import { isCity } from "../map/board.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Command, GameEvent, Signal } from "../types.js" */

/**
 * @typedef {object} Pen How the things in a sentence are written.
 * @property {(seat: number) => Child} seat
 * @property {(id: string, name?: string) => Child} thing a city, a card, a role or a color
 * @property {(command: Command) => Child} command
 */
/** @typedef {{text: string, seat?: number, id?: string, said?: boolean}} Part */

const SEAT_PARAMETERS = ["seat", "active", "pawn", "holder", "teammate", "teammates", "passenger"];
const TEXT_PARAMETERS = ["name", "bot"];

/** Null for an event that is not worth one. @param {GameEvent} event @param {Pen} pen */
export const sentence = ({ parts }, pen) => (parts ? drawn(parts, pen) : null);

/** What a speaker said, without the speaker. @param {GameEvent} event @returns {Part[]} */
export const speech = ({ parts = [] }) => parts.filter((/** @type {Part} */ part) => part.said);

/** @param {Part[]} parts @param {Pen} pen @returns {Child[]} */
export function drawn(parts, pen) {
  return parts.map(({ text, seat, id }) => {
    if (seat !== undefined) return pen.seat(seat);
    return id && isCity(id) ? pen.thing(id, text) : text;
  });
}

/** A signal that is on offer or stands, as its sender would say it.
 * @param {Signal} signal @param {Pen} pen */
export function signalWords(signal, pen) {
  const { kind, teammate, card } = signal;
  const isAddressed = kind === "treat" && typeof teammate === "number";
  const key = isAddressed ? "treat.teammate" : card ? "meet.card" : kind;
  const text = template("signals", key) ?? kind;
  return filled(text, (parameter) => written(parameter, Reflect.get(signal, parameter), pen));
}

/** @param {string} parameter @param {any} value @param {Pen} pen @returns {Child} */
export function written(parameter, value, pen) {
  if (Array.isArray(value)) {
    return value.map((item, index) => [index ? comma() : "", written(parameter, item, pen)]);
  }
  if (parameter === "steps") return pen.command(value);
  if (SEAT_PARAMETERS.includes(parameter)) return pen.seat(value);
  return typeof value === "string" && !TEXT_PARAMETERS.includes(parameter)
    ? pen.thing(value)
    : value;
}
