/** The map as one control: it draws a view, and reports the city that is clicked or keyed. */

import { colors } from "../lib/catalogue.js";
import { h, svg, update } from "../lib/dom.js";
import { nameOf, t } from "../lib/words.js";
import { cities, cityToward, isCity } from "./board.js";
import { flash } from "./effects.js";
import { chanceTags, cityPiece, glows, pawnPieces } from "./pieces.js";
import { routeLines, routeNumbers } from "./route.js";
import { signalPieces } from "./signals.js";
import { Viewport } from "./viewport.js";
import { frame, scenery, signposts } from "./world.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { GameEvent, View } from "../types.js" */
/** @import { Marks } from "./pieces.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * What is drawn, from the bottom up, by the class of its group. Only the cities can be clicked.
 * @type {Record<string, (view: View, marks: Marks, tabStop: string) => Child>}
 */
export const LAYERS = {
  signposts: () => signposts(nameOf),
  glows,
  legs: (_, { route = [] }) => routeLines(route),
  signals: signalPieces,
  cities: (view, marks, tabStop) =>
    Object.values(cities).map((city) => cityPiece(city, view, marks, city.id === tabStop)),
  pawns: pawnPieces,
  stops: (_, { route = [] }) => routeNumbers(route),
  odds: (_, marks) => chanceTags(marks.odds ?? {}),
};

export class WorldMap {
  #layers = Object.fromEntries(
    Object.keys(LAYERS).map((name) => [
      name,
      svg(`g.${name}`, { "aria-hidden": name !== "cities" }),
    ]),
  );
  #effects = svg("g.effects", { "aria-hidden": true });

  /** @param {{onCity: (city: string | null) => void, onMove: () => void}} listener */
  constructor({ onCity, onMove }) {
    const { x, y, width, height } = frame();
    const viewBox = `${x} ${y} ${width} ${height}`;
    this.drawing = svg(
      "svg",
      {
        viewBox,
        role: "group",
        onclick: (/** @type {Event} */ event) => onCity(cityOf(event)),
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event, onCity),
      },
      svg("defs", null, colors().map(glowGradient)),
      Object.values(this.#layers),
    );
    this.#layers.cities.before(this.#effects);
    const ground = svg("svg.ground", { viewBox, "aria-hidden": true }, scenery());
    const world = h("div.world", null, ground, this.drawing);
    this.element = h("div.map-window", null, world);
    this.viewport = new Viewport(this.element, world, onMove);
  }

  /** @param {View} view @param {Marks} marks */
  draw(view, marks) {
    const home = view.seats[view.you ?? view.active]?.city;
    const focused = document.activeElement?.getAttribute("data-city");
    const tabStop =
      focused ?? marks.selected ?? marks.targets?.[0] ?? home ?? Object.keys(cities)[0];
    this.drawing.setAttribute("aria-label", t("map"));
    for (const [name, pieces] of Object.entries(LAYERS)) {
      update(this.#layers[name], pieces(view, marks, tabStop));
    }
  }

  /** @param {string} city */
  piece(city) {
    return /** @type {SVGElement} */ (this.drawing.querySelector(`[data-city="${city}"]`));
  }

  /** @param {string} city */
  reveal(city) {
    this.viewport.reveal(this.piece(city));
  }

  /** @param {GameEvent} event */
  point(event) {
    flash(this.#effects, event);
    const city = event.to ?? event.city;
    if (isCity(city)) this.reveal(city);
  }

  /** @param {KeyboardEvent} event @param {(city: string) => void} onCity */
  #key(event, onCity) {
    const city = cityOf(event);
    if (!city || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" || event.key === " ") onCity(city);
    else if (event.key in ARROWS) this.#focus(city, cityToward(city, ARROWS[event.key]));
    else if (event.key.length === 1) this.#focus(city, nextStartingWith(event.key, city));
    else return;
    event.preventDefault();
  }

  /** @param {string} from @param {string} to */
  #focus(from, to) {
    this.piece(from).setAttribute("tabindex", "-1");
    this.piece(to).setAttribute("tabindex", "0");
    this.piece(to).focus();
  }
}

/** @param {Event} event */
function cityOf({ target }) {
  return /** @type {Element} */ (target).closest("[data-city]")?.getAttribute("data-city") ?? null;
}

/** @param {string} letter @param {string} after */
function nextStartingWith(letter, after) {
  const found = Object.keys(cities)
    .filter((id) => nameOf(id).toLowerCase().startsWith(letter.toLowerCase()))
    .sort();
  return found[(found.indexOf(after) + 1) % found.length] ?? after;
}

/** @param {string} color */
function glowGradient(color) {
  return svg(
    `radialGradient.${color}`,
    { id: `glow-${color}` },
    svg("stop", { offset: 0.2, "stop-opacity": 0.5 }),
    svg("stop", { offset: 1, "stop-opacity": 0 }),
  );
}
