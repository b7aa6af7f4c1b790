/** The game so far, in plain sentences. */

import { h } from "../lib/dom.js";
import { helpOn, t } from "../lib/words.js";
import { SPOKEN, history } from "./history.js";
import { penFor, withSeats } from "./naming.js";
import { sentence } from "./narration.js";

/** @import { GameEvent } from "../types.js" */
/** @import { Table } from "./table.js" */

/** @type {Record<string, string>} */
export const TONES = {
  turn_started: "turn",
  epidemic_struck: "alarm",
  outbreak_occurred: "alarm",
  game_lost: "alarm",
  cure_discovered: "triumph",
  disease_eradicated: "triumph",
  game_won: "triumph",
  infection_prevented: "effect spared",
  cubes_placed: "effect",
  ...Object.fromEntries(SPOKEN.map((type) => [type, "said"])),
};

/** Events whose card is new to the reader, and so is explained. @type {string[]} */
export const EXPLAINED = [];

/** @param {GameEvent} event */
export const explanationOf = ({ type, card }) =>
  EXPLAINED.includes(type) && h("span.explanation", null, " ", helpOn(card));

/** @param {GameEvent} event */
export const toneOf = (event) => TONES[event.type];

/** A list that stays at its newest line, unless the reader has scrolled away.
 * @param {Element} lines */
export const scroller = (lines) => h("div.lines", { role: "log", tabindex: 0 }, lines);

export class Log {
  #lines = h("div");
  content = scroller(this.#lines);
  #written = 0;
  #wording = "";

  /** Only adds lines, so that a screen reader hears each once, unless the earlier ones change.
   * @param {Table} table */
  draw({ game, playback, view }) {
    this.content.setAttribute("aria-label", t("tab.log"));
    const events = game.events.slice(0, playback.shown);
    const { undone } = history(events);
    const wording = JSON.stringify([game.reading, view.seats.map(({ role }) => role)]);
    if (wording !== this.#wording || events.length < this.#written) {
      this.#lines.replaceChildren();
      [this.#wording, this.#written] = [wording, 0];
    }
    for (const [event, then] of withSeats(events, view).slice(this.#written)) {
      // One click can take back several moves.
      if (event.type === "action_undone" && events[event.version - 2].type === event.type) continue;
      const words = sentence(event, penFor(then));
      const props = { class: toneOf(event), "data-version": event.version };
      if (words) this.#lines.append(h("p", props, words, explanationOf(event)));
    }
    this.#written = events.length;
    for (const version of undone) {
      this.#lines.querySelector(`[data-version="${version}"]`)?.classList.add("undone");
    }
  }
}
