/** A finished game's review: asking for it, its progress, and the costliest moves. */

import { Problem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { keepInHistory } from "../../lib/memory.js";
import { explanation } from "../../lib/problems.js";
import { percent, t } from "../../lib/words.js";
import { button } from "../buttons.js";
import { described, penFor, withSeats } from "../naming.js";
import { chart, readout } from "./chart.js";
import { fetchFindings, hedged, points } from "./findings.js";

/** @import { Table } from "../table.js" */
/** @import { Findings, Mistake } from "./findings.js" */

export class Review {
  /** @type {Findings | null} */
  #findings = null;
  /** While a worker makes it. @type {number | null} */
  #progress = null;
  /** @type {Problem | null} */
  #problem = null;
  /** @type {ReturnType<typeof withSeats>} */
  #seats = [];

  /** @param {Table} table @param {{move: number, version: number}[]} stops @param {(place: number) => void} go */
  constructor(table, stops, go) {
    this.table = table;
    this.stops = stops;
    this.go = go;
    addEventListener("language", () => this.#findings && this.#ask());
    if (history.state?.reviewed) void this.#ask();
  }

  get isShown() {
    return !!this.#findings;
  }

  /** The button that asks for it, its progress, or why there is none. */
  control() {
    if (this.#findings || this.stops.length < 2) return null;
    if (this.#progress !== null) {
      const bar = h("progress", { value: this.#progress });
      return h(
        "label.row.reviewing",
        null,
        bar,
        t(this.#progress ? "review.busy" : "review.queued"),
      );
    }
    const label = [icon("hint"), t("review")];
    return [
      button("review", () => this.#ask(), label),
      this.#problem && h("p.declined", { role: "alert" }, explanation(this.#problem)),
    ];
  }

  /** What stands over the slider. @param {number} place */
  chart(place) {
    const findings = this.#findings;
    if (!findings?.turns.length) return null;
    return [readout(findings, place), chart(findings, place, this.go)];
  }

  /** The whole game's account, and its costliest moves. @param {number} place */
  account(place) {
    if (!this.#findings) return null;
    const { start, turns, mistakes } = this.#findings;
    /** @param {"decisions" | "luck"} part */
    const total = (part) => points(turns.reduce((sum, turn) => sum + turn[part], 0));
    const [decisions, luck] = [total("decisions"), total("luck")];
    const items = mistakes.map((mistake, rank) => h("li", null, this.#item(mistake, rank, place)));
    return h(
      "section.account",
      { "data-key": "account", "aria-label": t("review") },
      h("p", null, t("review.summary", { start: percent(hedged(start)), decisions, luck })),
      h("h3", null, t(items.length ? "review.mistakes" : "review.no_mistakes")),
      h("ol", null, items),
    );
  }

  /** @param {Mistake} mistake @param {number} rank @param {number} shown */
  #item({ turn, seat, played, cost, reason, place }, rank, shown) {
    const view = this.#seats[this.stops[place].version]?.[1] ?? this.table.game.latest;
    const go = () => {
      this.go(place);
      document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
    };
    const price = h("b", null, t("review.cost", { points: points(-cost) }));
    const words = h(
      "span.grow",
      null,
      h("span", null, price, " · ", t("turn", { turn }), " · ", penFor(view).seat(seat)),
      h("span", null, t("review.played"), " ", described(view, played)),
      h("span.better", null, t("review.better"), " ", reason),
    );
    return button(`mistake-${rank}`, go, [h("span.rank", null, rank + 1), words], {
      class: "mistake",
      "aria-current": place === shown,
    });
  }

  async #ask() {
    /** @param {number | null} progress */
    const show = (progress) => {
      this.#progress = progress;
      this.table.redraw();
    };
    this.#problem = null;
    show(0);
    try {
      this.#findings = await fetchFindings(this.table.game.path, this.stops, show);
      this.#seats = withSeats(this.table.game.events, this.table.game.latest);
      keepInHistory({ reviewed: true });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.#problem = error;
    } finally {
      show(null);
    }
  }
}
