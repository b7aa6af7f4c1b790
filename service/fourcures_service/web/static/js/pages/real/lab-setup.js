/** The lab of a position in the making: its dishes, its lines and its discards. */

import { h } from "../../lib/dom.js";
import { field, select } from "../../lib/forms.js";
import { language, nameOf, t } from "../../lib/words.js";
import { cities, sequences } from "../../map/board.js";
import { emptySpots, sequenceCard } from "../../table/in_the_lab/pieces.js";
import { ROUTES } from "../../table/in_the_lab/routes.js";
import { pair } from "../forms/fields.js";
import { cubeCounter, toggle } from "./setup-controls.js";

/** @import { BoardEditor } from "./board-editor.js" */

const DISHES = Object.keys(ROUTES);
const LINES = ["sequence-0", "sequence-1"];

export class LabSetup {
  /** @param {BoardEditor} editor */
  constructor(editor) {
    this.editor = editor;
    this.board = editor.board;
  }

  get parts() {
    const lines = LINES.map((line, index) => [line, t("lab.line", { number: index + 1 })]);
    return [["dishes", t("setup.dishes")], ...lines, ["sequence_discard", t("setup.discards")]];
  }

  /** A line has a color once it has a card for it, and only then anything else.
   * @param {string} name */
  #line(name) {
    const { board, editor } = this;
    const [sequence] = board.pile(name);
    if (!sequence) return null;
    const color = editor.fields.among(`${name}-color`, this.#colors(name));
    const [characterized_by, tested_by] = ["characterized_by", "tested_by"].map((step) =>
      board.pile(`${step}-${name}`).find((card) => color && cardsFor(color).includes(card)),
    );
    const line = { sequence, color, characterized_by, tested_by, cubes: board.cubes(name) };
    return color ? line : { sequence };
  }

  /** @param {string} name of an open line @returns {string[][]} */
  #colors(name) {
    const { form, markers } = this.editor;
    const allowed = sequences[this.board.pile(name)[0]].allows.filter(
      (color) => form.contents.colors.includes(color) && !markers.cured.includes(color),
    );
    return [["", "—"], ...allowed.map((color) => [color, nameOf(color)])];
  }

  position() {
    return {
      dishes: Object.fromEntries(DISHES.map((dish) => [dish, this.board.cubes(dish)])),
      lines: LINES.map((name) => this.#line(name)),
      discard: this.board.pile("sequence_discard"),
    };
  }

  /** @param {string} part */
  content(part) {
    const { editor, board } = this;
    if (part === "dishes") return DISHES.map((dish) => cubeCounter(editor, dish, nameOf(dish)));
    const line = LINES.includes(part) && this.#line(part);
    if (!line) return this.#cards(part, board.offers(part));
    return [
      this.#cards(part, [line.sequence]),
      pair(
        editor.fields.select(`${part}-color`, this.#colors(part), t("setup.line_color")),
        "color" in line && [
          this.#laid(part, "characterized_by", line.color, line.characterized_by),
          this.#laid(part, "tested_by", line.color, line.tested_by),
        ],
      ),
      "color" in line && cubeCounter(editor, part, t("setup.cubes")),
    ];
  }

  /** @param {string} pile @param {string[]} cards */
  #cards(pile, cards) {
    const { editor, board } = this;
    const diseases = Object.fromEntries(board.contents.colors.map((color) => [color, "active"]));
    const buttons = cards.map((card) => {
      const face = sequenceCard({ diseases }, card, emptySpots(card));
      const isThere = board.pile(pile).includes(card);
      return toggle(card, isThere, () => editor.toggleCard(pile, card), face);
    });
    return h("div.sequence-grid", { "data-key": `cards-${pile}` }, buttons);
  }

  /** The city card on a line. @param {string} line @param {string} step @param {string} color */
  #laid(line, step, color, held = "") {
    const pile = `${step}-${line}`;
    const named = cardsFor(color).map((city) => [city, nameOf(city)]);
    named.sort((a, b) => a[1].localeCompare(b[1], language));
    const lay = (/** @type {string} */ card) => this.editor.toggleCard(pile, card || held, 1);
    return field(t(`setup.${step}`), select([["", "—"], ...named], held, lay, { name: pile }));
  }
}

/** The cities of a color, or all for a disease that has none. @param {string} color */
function cardsFor(color) {
  const own = Object.keys(cities).filter((city) => cities[city].color === color);
  return own.length ? own : Object.keys(cities);
}
