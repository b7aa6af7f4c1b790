/** What seats, cards and commands are called on the page. */

import { h } from "../lib/dom.js";
import { icon, shape } from "../lib/icons.js";
import { pawn } from "../lib/pawns.js";
import { filled, helpOn, nameOf, seatNumber, t, template } from "../lib/words.js";
import { cities, isCity } from "../map/board.js";
import { earlierOccupants } from "./history.js";
import { signalWords, written } from "./narration.js";
import { CARD_COLORS, COMMANDS } from "./refinements.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Command, GameEvent, Seat, View } from "../types.js" */
/** @import { Pen } from "./narration.js" */

const FIRST_DETAILS = ["color", "city", "cards", "card", "seat"];

/** A person goes by their name, anybody else by their role. @param {View} view @param {number} seat */
export function seatName(view, seat) {
  const { name, role, bot } = view.seats[seat];
  if (name && name !== bot) return name;
  return role ? nameOf(role) : seatNumber(seat);
}

/** A city card's shape, or an event card's star. @param {string} card */
export function emblem(card) {
  const color = cities[card]?.color ?? CARD_COLORS[card];
  return color ? shape(color) : icon("event");
}

/** A card's name, after its emblem. @param {string} card */
export const place = (card, name = nameOf(card)) => h("span.place", null, emblem(card), name);

/** Writes seats with their pawn and cities with their shape. @param {View} view @returns {Pen} */
export function penFor(view) {
  return {
    seat(seat) {
      const { role } = view.seats[seat];
      return h("b.who", null, role && pawn(role), h("bdi", null, seatName(view, seat)));
    },
    thing: (id, name = nameOf(id)) => (isCity(id) ? place(id, name) : name),
    command: (command) => described(view, command),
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

/**
 * A field's value, as an answer or a detail. The phrase `answer.TYPE.FIELD.VALUE` or
 * `answer.FIELD.VALUE` comes first, where VALUE is `none` for a field that is left out.
 * @param {View} view @param {string} type @param {string} field @param {any} value
 * @returns {Child}
 */
export function valueName(view, type, field, value) {
  const key = `${field}.${value ?? "none"}`;
  const own = template("table", `answer.${type}.${key}`) ?? template("table", `answer.${key}`);
  if (own || value === null) return own ?? t("answer.none");
  if (field === "color") return [shape(value), " ", nameOf(value)];
  if (field === "role") return [pawn(value), " ", nameOf(value)];
  return written(field, value, penFor(view));
}

/** A whole command, for a hint or a request. @param {View} view @param {Command} command */
export function described(view, command) {
  if ("kind" in command) {
    const signal = signalWords(/** @type {any} */ (command), penFor(view));
    return [h("b", null, commandName("say")), " · ", signal];
  }
  if (command.until) return [h("b", null, t("pass_turn"))];
  const { type, holder } = command;
  const details = [
    ...(COMMANDS[type]?.details ?? usualDetails)(view, command),
    holder !== undefined && phrase(view, "held_by", { holder }),
  ].filter((detail) => [detail].flat().some(Boolean));
  return [h("b", null, commandName(type)), details.map((detail, i) => [i ? " · " : " ", detail])];
}

/** A field is worded by the phrase `detail.TYPE.FIELD` or `detail.FIELD`, if there is one.
 * @param {View} view @param {Command} command @returns {Child[]} */
function usualDetails(view, command) {
  const pen = penFor(view);
  const { type, pawn, to, holder: _, ...fields } = command;
  /** @param {string} field @param {any} value */
  const detail = (field, value) => {
    if (field === "card" && to) return phrase(view, "pay_card", { card: value });
    const keys = [`detail.${type}.${field}`, `detail.${field}`];
    const key = keys.find((key) => template("table", key));
    return key ? phrase(view, key, command) : valueName(view, type, field, value);
  };
  return [
    [pawn !== undefined && [pen.seat(pawn), " "], to && ["→ ", pen.thing(to)]],
    ...Object.entries(fields)
      .filter(([, value]) => value !== undefined)
      .sort(([a], [b]) => rank(a) - rank(b))
      .map(([field, value]) => detail(field, value)),
  ];
}

/** @param {string} field */
const rank = (field) => FIRST_DETAILS.indexOf(field) + 1 || FIRST_DETAILS.length + 1;

/**
 * Each event with the seats as they were then, since people, bots and roles come and go.
 * @param {GameEvent[]} events from the first on @param {View} view
 * @returns {[GameEvent, View][]}
 */
export function withSeats(events, view) {
  const seats = view.seats.map((seat, index) => {
    const { name, bot } = view.options.seats[index];
    const swap = events.find(({ type, seat }) => type === "role_changed" && seat === index);
    return { ...seat, name, bot, role: swap?.previous ?? seat.role };
  });
  let then = { ...view, seats };
  /** @param {View} view @param {number} seat @param {Partial<Seat>} changes */
  const changed = (view, seat, changes) => ({
    ...view,
    seats: view.seats.with(seat, { ...view.seats[seat], ...changes }),
  });
  const earlier = earlierOccupants(events);
  return events.map((event) => {
    const { type, seat, version } = event;
    if (type === "seat_taken") then = changed(then, seat, { name: event.name, bot: null });
    const occupants = Object.entries(earlier.get(version) ?? {});
    const shown = occupants.reduce((view, [seat, who]) => changed(view, +seat, who), then);
    if (type === "seat_handed_to_bot") then = changed(then, seat, { bot: event.bot });
    if (type === "seat_taken_back") then = changed(then, seat, { bot: null });
    if (type === "seat_opened") then = changed(then, seat, { name: null, bot: null });
    if (type === "role_changed") then = changed(then, seat, { role: event.role });
    return [event, shown];
  });
}

/** What a seat's role gives away of a private hand, if anything. @param {View} view @param {number} seat */
export function secrecyNote({ seats }, seat) {
  return seats[seat].hand_open ? "" : helpOn(`${seats[seat].role}.private`);
}
