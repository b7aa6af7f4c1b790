/** Fields that several pages share. */

import { h } from "./dom.js";
import { recall, remember } from "./memory.js";
import { attempt } from "./notices.js";
import { rooted } from "./root.js";
import { LANGUAGES, chooseLanguage, language, t } from "./words.js";

/** @import { Child, Props } from "./dom.js" */
/** @typedef {Event & {target: HTMLInputElement}} FieldEvent */

/** @param {string} label @param {Child} control */
export const field = (label, control) => h("label.field", null, h("span", null, label), control);

/**
 * @param {string[][]} options each a value and its label
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 * @param {Props} [props]
 */
export function select(options, value, onChange, props) {
  const onchange = (/** @type {FieldEvent} */ event) => onChange(event.target.value);
  const entries = options.map(([id, label]) =>
    h("option", { value: id, selected: id === value, "data-key": `option-${id}` }, label),
  );
  return h("select", { value, onchange, ...props }, entries);
}

/** @param {Props} [props] */
export function languageSelect(props) {
  const choose = (/** @type {string} */ code) => attempt(() => chooseLanguage(code));
  return select(Object.entries(LANGUAGES), language, choose, { name: "language", ...props });
}

/** A text that this browser remembers. @param {string} name @param {Props} props */
export function rememberedInput(name, props) {
  const oninput = (/** @type {FieldEvent} */ event) => remember(name, event.target.value);
  return h("input", { name, value: recall(name, ""), oninput, ...props });
}

export function nameField() {
  const props = { maxlength: 40, autocomplete: "nickname", placeholder: t("optional") };
  return field(t("your_name"), rememberedInput("name", props));
}

export const brand = () =>
  h(
    "a.brand",
    { href: rooted("/") },
    h("img", { src: rooted("/static/icon.svg"), alt: "" }),
    h("span", null, "Four Cures"),
  );

export const credits = () => h("small", null, t("credits"), " ", t("translations"));
