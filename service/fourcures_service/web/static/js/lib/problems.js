/** The service's refusals in the reader's language, with names for ids, and counting from 1. */

import { comma, contentName, filled, language, nameOf, seatNumber, t, template } from "./words.js";

/** @typedef {{status?: number, code?: string, params?: Record<string, any>, message?: string}} Refusal */
/** @typedef {Refusal & {field?: string, detail?: string}} Cause what is wrong with a file or a form */

const MOST_TOLD = 3;

/** @param {Refusal} refusal @param {(seat: number) => string} [seatName] */
export const explanation = (refusal, seatName) => reasons(refusal, seatName).join(" ");

/** The service's own words stand in where the catalog has none.
 * @param {Refusal} refusal @param {(seat: number) => string} [seatName] @returns {string[]} */
export function reasons({ status, code = "", params = {}, message = code }, seatName) {
  if (params.causes) {
    const told = [...new Set(/** @type {Cause[]} */ (params.causes).map(placed))];
    return told.length > MOST_TOLD ? [...told.slice(0, MOST_TOLD), t("more_causes")] : told;
  }
  const text =
    template("table", `problem.${code}`) ??
    template("refusals", code) ??
    template("table", `problem.${status}`);
  const sentence = (text && worded(text, params, seatName)) ?? message;
  return [sentence.charAt(0).toUpperCase() + sentence.slice(1)];
}

/** Null if a parameter is missing.
 * @param {string} text @param {Record<string, any>} params @param {(seat: number) => string} [seatName] */
function worded(text, params, seatName = seatNumber) {
  /** @param {string} name @param {any} value @returns {string} */
  const written = (name, value) => {
    if (Array.isArray(value)) return value.map((item) => written(name, item)).join(comma());
    if (name.startsWith("seat")) return seatName(Number(value));
    if (name === "why") return sentence(value);
    if (typeof value === "number") return value.toLocaleString(language);
    if (name === "phase") return template("phases", value) ?? value;
    if (name === "source") return contentName(value);
    if (name === "guess" || name === "field") return value;
    return name.startsWith("type") ? quoted(value) : nameOf(value);
  };
  const named = text.replace(/(?<= )[a-z]+(_[a-z]+)+\b/g, quoted);
  const pieces = filled(named, (name) => (name in params ? written(name, params[name]) : null));
  return pieces.includes(null) ? null : pieces.join("");
}

/** A command or a card. The English refusals are also the API's, which names them by bare ids.
 * @param {string} id */
function quoted(id) {
  const name = template("commands", id) ?? nameOf(id);
  return language === "en" ? `“${name}”` : name;
}

/** @param {Cause} cause */
function placed(cause) {
  const label = placeOf(cause.field ?? "");
  return label ? t("labelled", { label, text: sentence(cause) }) : sentence(cause);
}

/** @param {string} field a path, such as `moves[4].command.to` */
function placeOf(field) {
  const [, list, index] = field.match(/\b(moves|seats)\[(\d+)]/) ?? [];
  if (list) return t(list === "moves" ? "move_number" : "seat_number", { number: +index + 1 });
  if (field.startsWith("options.position")) return t("place.position");
  return field.startsWith("options.") ? t("place.options") : "";
}

/** @param {Cause} cause @returns {string} */
function sentence({ field = "", code, params = {}, detail }) {
  const message = template("causes", "impossible");
  // Without a code there is only the service's English, which is better than no cause.
  if (!code) return `${message} (${detail})`;
  const typed = code === "wrong_length" && params.count && /\b(text|name|seed)$/.test(field);
  const text = template("causes", typed ? "too_long" : params.guess ? `${code}.guess` : code);
  const values = { ...params, field: field.match(/(\w+)(\[\d+])*$/)?.[1] };
  return (text && worded(text, values)) ?? explanation({ code, params, message });
}
