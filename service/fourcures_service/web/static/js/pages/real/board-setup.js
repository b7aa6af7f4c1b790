/** A position in the making. Each card lies in one place, so putting it somewhere moves it. */

import { catalogue } from "../../lib/catalogue.js";
import { cities } from "../../map/board.js";
import { without } from "../../table/advance.js";

/** @import { View } from "../../types.js" */

const START = "atlanta";
/** The infection deck's piles. Every other pile holds player cards. */
export const INFECTION_PILES = ["infection_discard", "infection_top"];

export class BoardSetup {
  /** @type {View["cubes"]} */
  cubes = {};
  stations = [START];
  /** By seat. @type {string[]} */
  pawns = [];
  /** By `hand-SEAT`, `cdc`, `player_discard`, or one of the infection deck's.
   * @type {Record<string, string[]>} */
  #piles = {};

  /** @param {string} name */
  pile(name) {
    return this.#piles[name] ?? [];
  }

  /** @param {number} seat */
  cityOf(seat) {
    return this.pawns[seat] ?? START;
  }

  /** One more, or after the most, none. @param {string} city @param {string} [color] */
  addCube(city, color = cities[city].color) {
    const { [color]: count = 0, ...here } = this.cubes[city] ?? {};
    if (count < catalogue.limits.cubes_per_city) here[color] = count + 1;
    this.cubes[city] = here;
  }

  /** With all of them standing, the oldest moves. @param {string} city */
  toggleStation(city) {
    this.stations = toggled(this.stations, city).slice(-catalogue.limits.stations);
  }

  /** @param {string} name @param {string} card */
  toggleCard(name, card) {
    const pile = toggled(this.pile(name), card);
    for (const [other, cards] of Object.entries(this.#piles)) {
      const sameDeck = INFECTION_PILES.includes(other) === INFECTION_PILES.includes(name);
      if (sameDeck) this.#piles[other] = without(cards, card);
    }
    this.#piles[name] = pile;
  }

  /** As a game takes it. @param {string[]} roles @param {boolean} withCdc */
  position(roles, withCdc) {
    const top = this.pile("infection_top");
    return {
      seats: roles.map((role, seat) => ({
        role,
        city: this.cityOf(seat),
        hand: this.pile(`hand-${seat}`),
      })),
      cubes: this.cubes,
      stations: this.stations,
      player_discard: this.pile("player_discard"),
      infection_discard: this.pile("infection_discard"),
      infection_deck: [...top, "..."],
      infection_layer_sizes: top.length ? [top.length] : null,
      cdc: withCdc ? { hand: this.pile("cdc") } : null,
    };
  }
}

/** @param {string[]} list @param {string} item */
const toggled = (list, item) => (list.includes(item) ? without(list, item) : [...list, item]);
