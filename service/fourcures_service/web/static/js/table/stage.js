/** The map in its frame, with its tools, the city's card and a caption for what is happening. */

import { h, update } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { recall, remember } from "../lib/memory.js";
import { t } from "../lib/words.js";
import { cities } from "../map/board.js";
import { WorldMap } from "../map/map.js";
import { cardsToTurn, infectionOdds, nightIsQuiet } from "../map/odds.js";
import { button } from "./buttons.js";
import { CityCard } from "./city-card.js";
import { explanationOf, toneOf } from "./log.js";
import { penFor } from "./naming.js";
import { sentence } from "./narration.js";
import { answersOnMap, FREE_MOVES, inActions } from "./picking.js";
import { likely } from "./real/card-naming.js";
import { SLOTS } from "./refinements.js";
import { adviceRoute } from "./study/plans.js";
import { signalTool } from "./talk/signalling.js";
import { movesOfPawn } from "./ways.js";
import { zoomButtons } from "./zoom.js";

/** @import { GameEvent } from "../types.js" */
/** @import { Table } from "./table.js" */

const CAPTION_MS = 3500;
/** The caption moves to the top rather than hide a city below this. */
const FAR_SOUTH = 480;

export class Stage {
  #tools = h("div.map-tools");
  #caption = h("div.caption", { "aria-hidden": true });
  #credit = h("small.credit");
  #captionTimer = 0;
  /** The city that was last brought into sight. @type {string | undefined} */
  #followed;
  corner = h("div.corner");
  overlay = h("div.overlay");

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.map = new WorldMap({
      onCity: (city) => table.view.status !== "lobby" && table.clickCity(city),
      onMove: () => this.card.place(),
    });
    this.card = new CityCard(table, this.map);
    this.added = SLOTS.layers.map((make) => make(table));
    const layers = [
      this.added.map(({ element }) => element),
      this.card.element,
      this.#tools,
      this.#credit,
      this.#caption,
      this.corner,
      this.overlay,
    ];
    this.element = h("div.stage", null, this.map.element, layers);
  }

  draw() {
    const { table } = this;
    const { view, question, choice } = table;
    const advice = adviceRoute(table);
    const route = advice ?? table.chores.route;
    const odds = recall("odds", false) && view.status !== "lobby";
    const targets = [...answersOnMap(view, question).keys()];
    const marks = {
      selected:
        choice.signal?.city ??
        choice.city ??
        /** @type {string} */ (choice.pick?.to ?? choice.pick?.city ?? null),
      near: choice.pick || choice.signal || advice ? [] : this.#near(),
      route,
      targets: targets.length ? targets : null,
      hinted: advice?.[0]?.city ?? table.lesson?.step?.city ?? null,
      odds: odds ? infectionOdds(view) : null,
      ...table.refinement.marks?.(table),
    };
    this.map.draw(view, marks);
    update(this.#tools, view.status !== "lobby" && this.#toolButtons(odds));
    update(this.#credit, t("map_credit"));
    for (const layer of this.added) layer.draw();
    this.card.draw();
    const own = table.deciding && inActions(view) ? view.seats[view.active].city : null;
    const follows = this.#followed === undefined || table.playback.paused;
    const active = follows ? view.seats[view.active]?.city : null;
    const chore = route.findLast(({ city }) => city)?.city;
    const center = marks.hinted ?? chore ?? own ?? active ?? "";
    if (center && center !== this.#followed) this.map.reveal(center);
    this.#followed = center;
  }

  /** The cities whose card is likely to be named, or else those one free move away. */
  #near() {
    const { table } = this;
    if (table.awaited) return likely(table.awaited);
    return movesOfPawn(table).flatMap((c) => (FREE_MOVES.includes(c.type) && c.to) || []);
  }

  /** @param {GameEvent} event */
  announce(event) {
    if (!this.table.choice.city) this.map.point(event);
    const words = sentence(event, penFor(this.table.view));
    if (!words || event.type.startsWith("game_")) return;
    this.#caption.classList.toggle("high", cities[event.to ?? event.city]?.y > FAR_SOUTH);
    update(this.#caption, h("p", { class: toneOf(event) }, words, explanationOf(event)));
    clearTimeout(this.#captionTimer);
    this.#captionTimer = setTimeout(() => update(this.#caption), CAPTION_MS);
  }

  /** @param {boolean} odds */
  #toolButtons(odds) {
    const { table, map } = this;
    const toggle = () => {
      remember("odds", !odds);
      table.redraw();
    };
    const count = cardsToTurn(table.view);
    const legend = nightIsQuiet(table.view) ? t("quiet_night") : t("odds_legend", { count });
    return [
      zoomButtons(map),
      button("odds", toggle, [icon("odds"), h("span.wide-only", null, t("odds"))], {
        class: "toggle",
        "aria-pressed": odds,
      }),
      signalTool(table),
      odds && h("small.legend", null, legend),
    ];
  }
}
