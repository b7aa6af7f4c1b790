/** What is wrong with a record or a form, in a player's words: moves and seats count from 1. */

import { Problem } from "../../lib/api.js";
import { explanation } from "../../lib/notices.js";
import { filled, language, nameOf, t, template } from "../../lib/words.js";

/** @typedef {{field?: string, code?: string, params?: Record<string, any>, detail?: string}} Cause */

const MOST_TOLD = 3;

/** @param {Problem} problem @returns {string[]} */
export function reasons(problem) {
  const { causes } = /** @type {{causes?: Cause[]}} */ (problem.params);
  if (!causes) return [explanation(problem)];
  const told = [...new Set(causes.map(placed))];
  return told.length > MOST_TOLD ? [...told.slice(0, MOST_TOLD), t("more_causes")] : told;
}

/** @param {Cause} cause */
function placed(cause) {
  const place = placeOf(cause.field ?? "");
  return place ? t("labelled", { label: place, text: sentence(cause) }) : sentence(cause);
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
  // Without a code there is only the service's English, which is better than no cause.
  if (!code) return `${template("causes", "impossible")} (${detail})`;
  const text = template("causes", params.guess ? `${code}.guess` : code);
  if (text) return filled(text, (name) => written(name, params, field)).join("");
  return explanation(new Problem(422, { code, params, detail: template("causes", "impossible") }));
}

/** @param {string} name @param {Record<string, any>} params @param {string} field */
function written(name, params, field) {
  const value = params[name];
  if (name === "field") return field.match(/(\w+)(\[\d+])*$/)?.[1];
  if (name === "why") return sentence(value);
  if (name === "seat") return t("seat_number", { number: value + 1 });
  if (name === "type" || name === "value") return template("commands", value) ?? nameOf(value);
  return typeof value === "number" ? value.toLocaleString(language) : value;
}
