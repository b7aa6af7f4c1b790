/** The reader's language: the catalog that the terminal also uses, and numbers written its way. */

import { request } from "./api.js";
import { recall, remember } from "./memory.js";

/** @import { Child } from "./dom.js" */
/** @typedef {Record<string, Record<string, string>>} Catalog */

/** @type {Record<string, string>} */
export const LANGUAGES = {
  en: "English",
  fr: "Français",
  ja: "日本語",
  nl: "Nederlands",
  ru: "Русский",
};

export let language = "en";
/** @type {Catalog} */
let catalog = {};
let plurals = new Intl.PluralRules(language);

/** The language last chosen here, or else the browser's. */
export function preferredLanguage() {
  const wishes = [recall("language", ""), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wishes.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
}

/** @param {string} code */
export async function loadLanguage(code) {
  catalog = await request("GET", `/static/messages/${code}.json`);
  language = code;
  plurals = new Intl.PluralRules(code);
  document.documentElement.lang = code;
}

/** Pages draw themselves again at the event `language`. @param {string} code */
export async function chooseLanguage(code) {
  await loadLanguage(code);
  remember("language", code);
  dispatchEvent(new Event("language"));
}

/**
 * A template, in the form that suits a count: `key.one`, `key.few`… before `key`.
 * @param {string} section @param {string} key @param {unknown} [count]
 * @returns {string | undefined}
 */
export function template(section, key, count) {
  const templates = catalog[section] ?? {};
  const counted = typeof count === "number" && templates[`${key}.${plurals.select(count)}`];
  return counted || (Object.hasOwn(templates, key) ? templates[key] : undefined);
}

/**
 * A template's pieces, with its parameters written by `write`. What that gives is not read again,
 * so a name with braces in it stays a name.
 * @param {string} text @param {(parameter: string) => Child} write
 * @returns {Child[]}
 */
export function filled(text, write) {
  const pieces = text.split(/\{(\w+)\}/).map((piece, index) => (index % 2 ? write(piece) : piece));
  for (let index = 1; index < pieces.length; index += 2) contract(pieces, index);
  return pieces;
}

/** `à Le Caire` as `au Caire`. In the section `contractions`, a bar is where the name starts.
 * @param {Child[]} pieces @param {number} index of a name, or of an element that ends with one */
function contract(pieces, index) {
  const [words, piece] = [`${pieces[index - 1]}`, pieces[index]];
  const holder = piece instanceof Element ? piece.lastChild : null;
  const name = holder?.textContent ?? `${piece}`;
  for (const [apart, together] of Object.entries(catalog.contractions ?? {})) {
    const [[end, start], [newEnd, newStart]] = [apart.split("|"), together.split("|")];
    if (!` ${words}`.endsWith(` ${end}`) || !name.startsWith(start)) continue;
    pieces[index - 1] = words.slice(0, -end.length) + newEnd;
    if (holder) holder.textContent = name.replace(start, newStart);
    else pieces[index] = name.replace(start, newStart);
  }
}

/** One of the table's own phrases. @param {string} key @param {Record<string, any>} [values] */
export function t(key, values = {}) {
  const text = template("table", key, values.count) ?? key;
  return filled(text, (parameter) => values[parameter]).join("");
}

/** @param {number} seat */
export const seatNumber = (seat) => t("seat_number", { number: seat + 1 });

/** Choices, each a value and its phrase. @param {string} topic @param {string[]} values */
export const phrases = (topic, values) => values.map((value) => [value, t(`${topic}.${value}`)]);

/** An expansion's, a challenge's or a mode's. @param {string} id */
export const contentName = (id) =>
  template("expansions", id) ?? template("challenges", id) ?? template("modes", id) ?? id;

/** What people call a city, a card, a role or a color. @param {string} id */
export function nameOf(id) {
  const sections = ["cities", "cards", "roles", "colors"];
  return sections.map((section) => template(section, id)).find(Boolean) ?? id;
}

/** What a role or an event card does. @param {string} id */
export const helpOn = (id) => template("help", id) ?? "";

/** Between the items of a list. */
export const comma = () => (language === "ja" ? "、" : ", ");

/** @param {number} share from 0 to 1 @param {number} [digits] */
export function percent(share, digits = 0) {
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return share.toLocaleString(language, { style: "percent", ...places });
}
