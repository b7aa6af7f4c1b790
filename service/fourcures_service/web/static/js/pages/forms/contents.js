/** Choosing expansions, challenges and a mode, by the catalogue's rules on what goes together. */

import { catalogue } from "../../lib/catalogue.js";
import { h } from "../../lib/dom.js";
import { comma, contentName, t, template } from "../../lib/words.js";
import { checkbox, group } from "./fields.js";

/** @import { Addition, Content, Range } from "../../lib/catalogue.js" */
/** @import { Bot } from "../../types.js" */

const KINDS = /** @type {const} */ (["expansions", "challenges", "modes"]);

const additions = () => KINDS.flatMap((kind) => catalogue[kind] ?? []);

/** What a game or a setting adds to the base game. @param {Record<string, any>} options */
export const contentNames = ({ expansions = [], challenges = [], mode }) =>
  [...expansions, ...challenges, ...(template("modes", mode) ? [mode] : [])].map(contentName);

/** Itself, and all that it cannot do without. @param {string} id @returns {string[]} */
function withNeeds(id) {
  const { needs = [], expansion } = additions().find((addition) => addition.id === id) ?? {};
  return [id, ...[...needs, ...(expansion ? [expansion] : [])].flatMap(withNeeds)];
}

export class Contents {
  /** What the reader has ticked, without what that brings along. @type {Set<string>} */
  #ticked = new Set();

  /** @param {() => void} redraw @param {string[]} [barred] what is not on offer */
  constructor(redraw, barred = []) {
    this.redraw = redraw;
    this.barred = barred;
  }

  get #chosen() {
    const ids = [...this.#ticked].flatMap(withNeeds);
    return additions().filter(({ id }) => ids.includes(id));
  }

  /** @param {Content} content */
  #has({ expansion, challenge, mode }) {
    return [expansion, challenge, mode].every((source) => !source || this.includes(source));
  }

  /** @param {{id: string, excludes?: string[]}} wanted */
  #obstacle({ id, excludes }) {
    return this.#chosen.find(
      (other) => other.excludes?.includes(id) || excludes?.includes(other.id),
    );
  }

  /** @param {Range[]} ranges */
  range(ranges) {
    return /** @type {Range} */ (ranges.findLast((range) => this.#has(range)));
  }

  /** @param {string} id an expansion, a challenge or a mode */
  includes(id) {
    return this.#chosen.some((addition) => addition.id === id);
  }

  /** Those that the game has. @template {Content & {id: string}} C @param {C[]} contents */
  inPlay(contents) {
    return contents.filter((content) => this.#has(content) && !this.#obstacle(content));
  }

  /** The roles that a member of the team may take. */
  get roles() {
    return this.inPlay(catalogue.roles)
      .filter(({ challenge }) => !challenge)
      .map(({ id }) => id);
  }

  get colors() {
    return [...new Set(catalogue.diseases.filter(this.#has, this).map(({ id }) => id))];
  }

  get eventCards() {
    return this.inPlay(catalogue.event_cards).map(({ id }) => id);
  }

  /** The role that a challenge brings to play against the team, if any. */
  get rival() {
    return catalogue.roles.find((role) => role.challenge && this.#has(role))?.id;
  }

  /** @param {Bot[]} bots @returns {string[]} the names of those that can play all that is chosen */
  playedBy(bots) {
    const able = bots.filter((bot) =>
      this.#chosen.every(({ id }) => bot.can_play?.includes(id) ?? true),
    );
    return able.map(({ name }) => name);
  }

  /** As a game or a tournament takes them. The base game names none. */
  options() {
    const [expansions, challenges, [mode]] = KINDS.map((kind) =>
      this.#chosen.filter((addition) => catalogue[kind]?.includes(addition)).map(({ id }) => id),
    );
    return expansions.length ? { expansions, challenges, mode } : {};
  }

  modes() {
    return catalogue.modes?.map(this.#box, this);
  }

  expansions() {
    const names = this.#chosen.map(({ id }) => contentName(id)).join(comma());
    const label = t("contents");
    const groups = /** @type {const} */ (["expansions", "challenges"]).map((kind) =>
      group(t(`several.${kind}`), catalogue[kind]?.map(this.#box, this)),
    );
    return h(
      "details",
      { "data-key": "contents", hidden: !catalogue.expansions?.length },
      h("summary", null, names ? t("labelled", { label, text: names }) : label),
      h("div.stack", null, groups),
    );
  }

  /** @param {Addition} addition */
  #box(addition) {
    const { id } = addition;
    if (this.barred.includes(id)) return null;
    const needer = [...this.#ticked].find((other) => other !== id && withNeeds(other).includes(id));
    const obstacle = this.#obstacle(addition)?.id;
    const why = needer
      ? t("needed_by", { name: contentName(needer) })
      : obstacle && t("not_with", { name: contentName(obstacle) });
    const onchange = () => {
      if (!this.#ticked.delete(id)) this.#ticked.add(id);
      this.redraw();
    };
    const checked = this.#chosen.includes(addition);
    const note = [template("content_help", id), why && [" ", h("b", null, why)]];
    return checkbox(contentName(id), { name: id, checked, disabled: !!why, onchange }, note);
  }
}
