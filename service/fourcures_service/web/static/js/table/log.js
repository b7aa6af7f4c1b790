/** The game so far, in plain sentences. */

import { h } from "../lib/dom.js";
import { language } from "../lib/words.js";
import { penFor, seatName } from "./naming.js";
import { sentence } from "./narration.js";
import { history } from "./pacing.js";

/** @import { GameEvent, View } from "../types.js" */

/** @type {Record<string, string>} */
const TONES = {
  turn_started: "turn",
  epidemic_struck: "alarm",
  outbreak_occurred: "alarm",
  game_lost: "alarm",
  cure_discovered: "triumph",
  disease_eradicated: "triumph",
  game_won: "triumph",
  infection_prevented: "effect spared",
  cubes_placed: "effect",
  chat_said: "said",
};

/** @param {GameEvent} event */
export const toneOf = (event) => TONES[event.type];

/** A list that stays at its newest line, unless the reader has scrolled away.
 * @param {Element} lines */
export const scroller = (lines) => h("div.lines", { role: "log", tabindex: 0 }, lines);

export class Log {
  #lines = h("div");
  element = scroller(this.#lines);
  #written = 0;
  #wording = "";

  /** Only adds lines, so that a screen reader hears each once, unless the earlier ones change.
   * @param {GameEvent[]} events from the first on @param {View} view */
  draw(events, view) {
    const { undone } = history(events);
    const names = view.seats.map((_, seat) => seatName(view, seat));
    const wording = JSON.stringify([language, names]);
    if (wording !== this.#wording || events.length < this.#written) {
      this.#lines.replaceChildren();
      [this.#wording, this.#written] = [wording, 0];
    }
    const pen = penFor(view);
    for (const event of events.slice(this.#written)) {
      const words = sentence(event, pen);
      const props = { class: toneOf(event), "data-version": event.version };
      if (words) this.#lines.append(h("p", props, words));
    }
    this.#written = events.length;
    for (const version of undone) {
      this.#lines.querySelector(`[data-version="${version}"]:not(.said)`)?.classList.add("undone");
    }
  }
}
