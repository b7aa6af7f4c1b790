/** What seats, cards and commands are called on the page. */

import { h } from "../lib/dom.js";
import { icon, shape } from "../lib/icons.js";
import { pawn } from "../lib/pawns.js";
import { filled, helpOn, nameOf, t, template } from "../lib/words.js";
import { cities, isCity } from "../map/board.js";
import { written } from "./narration.js";
import { signalWords } from "./talk/wording.js";

/** @import { Command, GameEvent, View } from "../types.js" */
/** @import { Pen } from "./narration.js" */

/** A person goes by their name, anybody else by their role. @param {View} view @param {number} seat */
export function seatName(view, seat) {
  const { name, role, bot } = view.seats[seat];
  if (name && name !== bot) return name;
  return role ? nameOf(role) : t("seat_number", { number: seat + 1 });
}

/** A city card's shape, or an event card's star. @param {string} card */
export const emblem = (card) => (isCity(card) ? shape(cities[card].color) : icon("event"));

/** Writes seats with their pawn and cities with their shape. @param {View} view @returns {Pen} */
export function penFor(view) {
  return {
    seat(seat) {
      const { role } = view.seats[seat];
      return h("b.who", null, role && pawn(role), h("bdi", null, seatName(view, seat)));
    },
    thing: (id) => (isCity(id) ? h("span.place", null, emblem(id), nameOf(id)) : nameOf(id)),
  };
}

/**
 * One of the table's phrases, with seats and cities written as in the log.
 * @param {View} view @param {string} key @param {Record<string, any>} values
 */
export function phrase(view, key, values) {
  const text = template("table", key, values.count) ?? key;
  return filled(text, (parameter) => written(parameter, values[parameter], penFor(view)));
}

/** @param {string} type */
export const commandName = (type) => template("commands", type) ?? nameOf(type);

/** A whole command, for a hint or a request. @param {View} view @param {Command} command */
export function described(view, command) {
  const pen = penFor(view);
  if ("kind" in command) {
    return [
      h("b", null, commandName("say")),
      " · ",
      signalWords(/** @type {any} */ (command), pen),
    ];
  }
  const { type, pawn, to, city, card, color, cards, order, seat, replace, holder } = command;
  const details = [
    [pawn !== undefined && [pen.seat(pawn), " "], to && ["→ ", pen.thing(to)]],
    color && [shape(color), nameOf(color)],
    ...[city, cards, order].map((value) => value && written("cards", value, pen)),
    card && (to ? phrase(view, "pay_card", { card }) : pen.thing(card)),
    seat !== undefined && phrase(view, type === "give_card" ? "give_to" : "take_from", { seat }),
    replace && phrase(view, "moving_station", { city: replace }),
    holder !== undefined && phrase(view, "held_by", { holder }),
  ].filter((detail) => [detail].flat().some(Boolean));
  return [h("b", null, commandName(type)), details.map((detail, i) => [i ? " · " : " ", detail])];
}

/**
 * Each event with a pen that names the seats as they were named then, since people come and go.
 * @param {GameEvent[]} events from the first on @param {View} view
 * @returns {[GameEvent, Pen][]}
 */
export function withPens(events, view) {
  let seats = view.seats.map((seat, index) => {
    const { name, bot } = view.options.seats[index];
    return { ...seat, name, bot };
  });
  let pen = penFor({ ...view, seats });
  /** @param {number} seat @param {string | null} name */
  const rename = (seat, name) => {
    seats = seats.map((was, index) => (index === seat ? { ...was, name, bot: null } : was));
    pen = penFor({ ...view, seats });
  };
  return events.map((event) => {
    if (event.type === "seat_taken") rename(event.seat, event.name);
    const then = pen;
    if (event.type === "seat_opened") rename(event.seat, null);
    return [event, then];
  });
}

/** What a seat's role gives away of a private hand, if anything. @param {View} view @param {number} seat */
export function secrecyNote({ seats }, seat) {
  return seats[seat].hand_open ? "" : helpOn(`${seats[seat].role}.private`);
}
