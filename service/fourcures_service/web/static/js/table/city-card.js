/** The card that opens on a city: where it stands, and the sign that it holds more than it shows. */

import { h, update } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { aboutCity } from "./ways.js";

/** @import { WorldMap } from "../map/map.js" */
/** @import { Table } from "./table.js" */

const GAP = 8;

export class CityCard {
  #content = h("div.content", { onscroll: () => this.#showMore() });
  #more = h("button.quiet.small.more", {
    hidden: true,
    onclick: () => this.#content.scrollBy({ top: this.#content.clientHeight * 0.7 }),
  });
  /** @type {HTMLElement | null} */
  #first = null;
  element = h("section.city-card", { hidden: true }, this.#content, this.#more);

  /** @param {Table} table @param {WorldMap} map */
  constructor(table, map) {
    this.table = table;
    this.map = map;
  }

  draw() {
    const { city } = this.table.choice;
    const card = this.element;
    const opens = city && city !== card.dataset.about;
    card.dataset.about = city ?? "";
    card.hidden = !city;
    update(this.#content, city && aboutCity(this.table, city));
    update(this.#more, icon("down"), t("more_ways"));
    if (opens) this.#content.scrollTop = 0;
    this.place();
    if (opens) this.map.reveal(city);
    else if (document.activeElement !== this.#first) return;
    // The longer ways come later, from the service.
    this.#first = card.querySelector(".way") ?? card.querySelector("button");
    this.#first?.focus({ preventScroll: true });
  }

  /** Beside its city, on the side that has room. A narrow screen's style overrides this. */
  place() {
    const { city } = this.table.choice;
    if (!city) return;
    this.#showMore();
    const stage = this.map.element.getBoundingClientRect();
    const spot = this.map.piece(city).getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = this.element;
    const fitsRight = spot.right + width + 2 * GAP < stage.right;
    const left = (fitsRight ? spot.right + GAP : spot.left - GAP - width) - stage.left;
    const top = spot.top + spot.height / 2 - height / 2 - stage.top;
    /** @param {number} value @param {number} most */
    const within = (value, most) => `${Math.max(GAP, Math.min(value, most - GAP))}px`;
    style.setProperty("--left", within(left, stage.width - width));
    style.setProperty("--top", within(top, stage.height - height));
  }

  #showMore() {
    const { scrollHeight, scrollTop, clientHeight } = this.#content;
    this.#more.hidden = scrollHeight - scrollTop - clientHeight < 2 * GAP;
  }
}
