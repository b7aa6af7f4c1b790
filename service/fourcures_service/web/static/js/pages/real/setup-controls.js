/** The board editor's controls for cards and for cubes that are not on the map. */

import { h } from "../../lib/dom.js";
import { icon, shape } from "../../lib/icons.js";
import { nameOf, t } from "../../lib/words.js";
import { button } from "../../table/buttons.js";
import { cardButton } from "../../table/cards.js";
import { cubeRow } from "../../table/in_the_lab/pieces.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { BoardEditor } from "./board-editor.js" */

/** @param {string} key @param {boolean} pressed @param {() => unknown} onclick @param {Child} label */
export const toggle = (key, pressed, onclick, label) =>
  button(key, onclick, label, { class: "toggle small", "aria-pressed": pressed });

/** @param {string} key @param {Child} title @param {Child[]} content */
export const section = (key, title, ...content) =>
  h("div.row", { "data-key": key }, h("b", null, title), content);

/** Each of the cards goes into the pile or leaves it.
 * @param {BoardEditor} editor @param {string} pile @param {string[]} cards @param {number} [most] */
export function cardGrid(editor, pile, cards, most) {
  const held = editor.board.pile(pile).slice(-(most ?? Infinity));
  const buttons = cards.map((card) =>
    cardButton(card, () => editor.toggleCard(pile, card, most), {
      "aria-pressed": held.includes(card),
    }),
  );
  return h("div.card-grid", { "data-key": `cards-${pile}` }, buttons);
}

/** @param {BoardEditor} editor @param {string} holder @param {Child} title */
export function cubeCounter(editor, holder, title) {
  const { board, form } = editor;
  /** @param {string} key @param {() => void} change @param {Child} label @param {string} name */
  const control = (key, change, label, name) => {
    const onclick = () => {
      change();
      editor.draw();
    };
    return button(key, onclick, label, { class: "small", "aria-label": name, title: name });
  };
  const adders = form.contents.colors.map((color) =>
    control(color, () => board.addCube(holder, color), ["+", shape(color)], `+ ${nameOf(color)}`),
  );
  const clear = control("clear", () => board.clearCubes(holder), icon("close"), t("setup.clear"));
  return h(
    "div.cube-counter",
    { "data-key": holder },
    h("div", null, h("b", null, title), " ", cubeRow(board.cubes(holder))),
    h("div.row", null, adders, clear),
  );
}
