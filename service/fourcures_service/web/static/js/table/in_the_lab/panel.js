/** The lab's picture, which takes the map's place while it is open. */

import { h, svg, update } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/words.js";
import { button } from "../buttons.js";
import { colorChip } from "../cards.js";
import { CITY_FIELDS } from "../picking.js";
import { dishes } from "./dishes.js";
import { guidance } from "./guidance.js";
import { deck, research } from "./lines.js";
import { filledCount } from "./pieces.js";
import { LAB_ACTIONS, LAB_MOVES, outcome } from "./preview.js";
import { arrows } from "./routes.js";

/** @import { Table } from "../table.js" */

const LAB_PHASES = ["lab_bonus", "sequence", "close_line"];

/** A page has one table, and so one lab. */
let isOpen = false;

export class LabPanel {
  #heading = h("div.lab-heading");
  #parts = h("div.lab-parts");
  #arrows = svg("svg.lab-arrows", { "aria-hidden": true });
  #picture = h("div.lab-picture", null, this.#arrows, this.#parts);
  element = h("section.lab", { hidden: true }, this.#heading, this.#picture);
  /** The decision that last opened it. */
  #occasion = "";
  #step = "";
  /** Whether a question opened it. It then closes with the answer, unless there is work to do. */
  #intruded = false;
  /** Whether a line is asked for or about to change. On a phone the lines are then scrolled to. */
  #atTheLines = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    new ResizeObserver(() => this.#drawArrows()).observe(this.#picture);
  }

  draw() {
    const { table, element } = this;
    const { lab } = table.view;
    this.#followTheGame();
    const wasHidden = element.hidden;
    element.hidden = !lab || !isOpen || needsMap(table);
    if (element.hidden && !wasHidden) scrollTo({ top: 0 });
    if (!lab || element.hidden) return;
    const after = outcome(table)?.after.lab ?? lab;
    const toMap = () => show(table, false);
    element.setAttribute("aria-label", t("lab"));
    update(
      this.#heading,
      h("h2", { tabindex: -1 }, t("lab")),
      h(
        "p.guidance",
        null,
        icon("hint"),
        " ",
        after === lab ? guidance(table, lab) : t("lab.preview"),
      ),
      deck(table, lab),
      button("to-map", toMap, [icon("close"), t("lab.to_map")], { class: "small to-map" }),
    );
    update(this.#parts, dishes(table, lab, after), research(table, lab, after));
    this.#drawArrows();
    if (wasHidden) {
      element.scrollIntoView({ block: "start" });
      element.querySelector("h2")?.focus({ preventScroll: true });
    }
    const dock = document.querySelector(".dock");
    element.style.setProperty("--dock-height", `${dock?.getBoundingClientRect().height}px`);
    const wanted = element.querySelector(".research:has(.line-choice, .changing)");
    if (wanted && !this.#atTheLines) wanted.scrollIntoView({ block: "nearest" });
    this.#atTheLines = !!wanted;
  }

  /** A decision in the lab opens it, and the turn's next step brings the map back. */
  #followTheGame() {
    const { table } = this;
    const { view, choice, deciding, position, playback } = table;
    const wasOpen = isOpen;
    const step = playback.ended ? "" : `${view.turn} ${view.step}`;
    if (step !== this.#step && !choice.pick) isOpen = false;
    this.#step = step;
    const picking = LAB_MOVES.includes(`${choice.pick?.type}`) && JSON.stringify(choice.pick);
    const occasion = picking || (deciding && LAB_PHASES.includes(`${view.phase}`) ? position : "");
    if (occasion && occasion !== this.#occasion) {
      this.#intruded ||= !isOpen && !picking;
      isOpen = true;
    } else if (!occasion && this.#intruded && playback.current) {
      isOpen &&= hasWork(table);
      this.#intruded = false;
    }
    this.#occasion = occasion;
    if (isOpen !== wasOpen) table.redraw();
  }

  #drawArrows() {
    if (!this.element.hidden) update(this.#arrows, arrows(this.#picture, this.table.candidates));
  }
}

/** @param {Table} table */
const hasWork = ({ legal }) => legal.some(({ type }) => LAB_ACTIONS.includes(type));

/** @param {Table} table */
function needsMap({ choice, question }) {
  return !!(choice.city || choice.signal || CITY_FIELDS.includes(`${question?.field}`));
}

/** @param {Table} table @param {boolean} open */
function show(table, open) {
  isOpen = open;
  table.cancel();
}

/** On the map: a button that shows how far each line has come. @param {Table} table */
export function labOpener(table) {
  const element = h("div.lab-opener");
  /** @param {import("./types.js").Line | null} line */
  const progress = (line) => {
    if (!line?.color) return null;
    return colorChip(line.color, `${filledCount(line)}/${line.spots.length}`);
  };
  const draw = () => {
    const { lab } = table.view;
    const label = [icon("lab"), t("lab"), lab?.lines.map(progress)];
    update(element, lab && button("lab", () => show(table, true), label));
  };
  return { element, draw };
}

/** Among the actions: the way into the lab while there is work to do there, and back. @param {Table} table */
export function labAction(table) {
  if (!hasWork(table)) return null;
  const shown = isOpen && !needsMap(table);
  const label = shown ? [icon("close"), t("lab.to_map")] : [icon("lab"), t("lab")];
  return button(shown ? "to-map" : "lab", () => show(table, !shown), label);
}

/** A decision whose note speaks of the map, which the lab may hide.
 * @param {import("../decisions.js").Decision} decision @returns {import("../decisions.js").Decision} */
export const besideTheLab = (decision) => (table, seat) => ({
  ...decision(table, seat),
  ...(isOpen && !needsMap(table) && { note: t("lab.how") }),
});
