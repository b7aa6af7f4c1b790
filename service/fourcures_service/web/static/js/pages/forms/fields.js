/** Controls that are tied to a form's values. */

import { h } from "../../lib/dom.js";
import { field, select } from "../../lib/forms.js";
import { t } from "../../lib/words.js";

/** @import { Child, Props } from "../../lib/dom.js" */
/** @import { FieldEvent } from "../../lib/forms.js" */
/** @typedef {{choices: string[][], usual: number, passed?: number}} List
 * at first, so many of the first are ticked, after any that are passed over */

/** @param {Child} label @param {Props} props @param {Child} [note] */
export function checkbox(label, props, note) {
  const words = h("span", null, label, note && h("small", null, note));
  return h("label.check", null, h("input", { type: "checkbox", ...props }), words);
}

/** @param {string} legend @param {Child[]} controls */
export const group = (legend, ...controls) =>
  h("fieldset", null, h("legend", null, legend), controls);

/** Fields side by side, as far as their longest choices allow. @param {Child[]} fields */
export const pair = (...fields) => h("div.pair", null, fields);

/** @param {string} key @param {Child[]} content */
export const fold = (key, ...content) =>
  h("details", { "data-key": key }, h("summary", null, t(key)), h("div.stack", null, content));

/** Each value's label is the phrase `option.NAME`. */
export class Fields {
  /** @param {Record<string, any>} values @param {() => unknown} onChange */
  constructor(values, onChange) {
    this.values = values;
    this.onChange = onChange;
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    this.values[name] = value;
    this.onChange();
  }

  /** The value, or the first choice if the value is not on offer, as other fields may decide.
   * @param {string} name @param {string[][]} choices @returns {string} */
  among(name, choices) {
    return (choices.find(([value]) => value === this.values[name]) ?? choices[0])?.[0];
  }

  /** @param {string} name @param {string[][]} choices each a value and its label */
  select(name, choices, label = t(`option.${name}`)) {
    const set = (/** @type {string} */ value) => this.set(name, value);
    return field(label, select(choices, this.among(name, choices), set, { name }));
  }

  /** @param {string} name @param {Props} [props] */
  input(name, props) {
    const oninput = (/** @type {FieldEvent} */ { target }) => this.set(name, target.value);
    const input = h("input", { name, value: this.values[name], oninput, ...props });
    return field(t(`option.${name}`), input);
  }

  /** @param {string} name @param {Child} [note] @param {Props} [props] */
  flag(name, note, props) {
    const onchange = (/** @type {FieldEvent} */ { target }) => this.set(name, target.checked);
    const checked = this.values[name];
    return checkbox(t(`option.${name}`), { name, checked, onchange, ...props }, note);
  }

  /** One of choices that are too long for a select.
   * @param {string} name @param {string[][]} choices each a value, its label and maybe a note */
  radios(name, choices) {
    return choices.map(([value, label, note]) => {
      const [checked, onchange] = [value === this.values[name], () => this.set(name, value)];
      return checkbox(label, { type: "radio", name, value, checked, onchange }, note);
    });
  }

  /** The values of a list that are still on offer, in the order of its choices.
   * @param {string} name @param {List} list @returns {string[]} */
  ticked(name, { choices, usual, passed = 0 }) {
    const [offered, given] = [choices.map(([value]) => value), this.values[name]];
    const kept = offered.filter((value) => given?.includes(value));
    return kept.length || given?.length === 0 ? kept : offered.slice(passed, passed + usual);
  }

  /** @param {string} name @param {List} list @param {Child} [note] */
  several(name, list, note) {
    const ticked = this.ticked(name, list);
    const boxes = list.choices.map(([value, label]) => {
      const checked = ticked.includes(value);
      const toggled = checked ? ticked.filter((other) => other !== value) : [...ticked, value];
      return checkbox(label, { name, value, checked, onchange: () => this.set(name, toggled) });
    });
    return group(t(`several.${name}`), h("div.row", null, boxes), note && h("small", null, note));
  }
}
