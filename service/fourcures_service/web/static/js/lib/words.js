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
  return text.split(/\{(\w+)\}/).map((piece, index) => (index % 2 ? write(piece) : piece));
}

/** One of the table's own phrases. @param {string} key @param {Record<string, any>} [values] */
export function t(key, values = {}) {
  const text = template("table", key, values.count) ?? key;
  return filled(text, (parameter) => values[parameter]).join("");
}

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
