/** Where the keyboard's focus goes as the table is drawn: on to the next question, and never away. */

/** @import { WorldMap } from "../map/map.js" */
/** @import { Table } from "./table.js" */

export class Focus {
  #question = "";

  /** @param {Table} table @param {WorldMap} map */
  constructor(table, map) {
    this.table = table;
    this.map = map;
  }

  /** @param {() => void} draw */
  keptThrough(draw) {
    const was = document.activeElement;
    const region = was?.closest(".city-card, .dock, .lab, .overlay, dialog");
    const city = region?.matches(".city-card") && region.getAttribute("data-about");
    draw();
    const now = document.activeElement;
    const lost = now === document.body || now?.matches(":disabled, [hidden] *");
    const heir = this.#nextAnswer() ?? (lost && region && this.#heir(was, region, city));
    if (heir) /** @type {HTMLElement} */ (heir).focus({ preventScroll: true });
  }

  /** Where a question that has just come up is answered: on the map, or by its first button. */
  #nextAnswer() {
    const { choice, question } = this.table;
    const before = this.#question;
    this.#question = choice.pick || choice.asking ? JSON.stringify(choice.pick) : "";
    if (choice.signal) this.#question = `signal ${choice.signal.city} ${choice.signal.teammate}`;
    if (!this.#question || this.#question === before) return null;
    const first = document.querySelector(".dock .controls button:enabled");
    const onMap = question && first?.matches("[data-key=cancel]");
    return onMap ? this.map.piece(question.values.find(Boolean)) : first;
  }

  /** A control that has gone leaves the focus to its city, its double, or the heading above it.
   * @param {Element | null} was @param {Element} region @param {string | null | false} [city] */
  #heir(was, region, city) {
    if (city) return this.map.piece(city);
    if (region.matches(".lab[hidden]")) return document.querySelector(".dock h2");
    const double = region.querySelector(`[data-key="${was?.getAttribute("data-key")}"]:enabled`);
    return double ?? region.querySelector("h2") ?? document.querySelector(".dock h2");
  }
}
