/** The pieces and cards of a position in the making. Putting a card somewhere moves it. */

import { catalogue, roleNamed } from "../../lib/catalogue.js";
import { cities, isCity, sequences } from "../../map/board.js";
import { without } from "../../table/advance.js";

/** @import { Contents } from "../forms/contents.js" */

const START = "atlanta";

/** Whether a city there is its infection card, and not its player card. @param {string} pile */
const takesInfections = (pile) => /^(infection_discard|layer-|removed)/.test(pile);

export class BoardSetup {
  stations = [START];
  /** By seat. @type {string[]} */
  pawns = [];
  /** By city, or by whatever else holds cubes. @type {Record<string, Record<string, number>>} */
  #cubes = {};
  /** @type {Record<string, string[]>} */
  #piles = {};

  /** @param {Contents} contents which may change, so what they lack is left out on reading */
  constructor(contents) {
    this.contents = contents;
  }

  /** The cards that a pile could take besides cities. @param {string} name @returns {string[]} */
  offers(name) {
    const { contents } = this;
    /** @param {string} deck */
    const added = (deck) =>
      contents.inPlay(catalogue.challenge_cards).flatMap((c) => (c.deck === deck ? c.id : []));
    if (name.startsWith("sequence")) return Object.keys(sequences);
    if (name === "retired") return contents.roles;
    if (name === "virulent") return contents.inPlay(catalogue.virulent_cards).map(({ id }) => id);
    if (name === "player_discard") return [...contents.eventCards, ...added("player")];
    return takesInfections(name) && name !== "removed" ? added("infection") : contents.eventCards;
  }

  /** @param {string} name @returns {string[]} */
  pile(name) {
    const offers = this.offers(name);
    const cards = (this.#piles[name] ?? []).filter((card) => isCity(card) || offers.includes(card));
    if (name !== "infection_discard") return cards;
    // A position starts these in the discards, unless it names another place.
    const placed = Object.values(this.#piles).flat();
    return [...offers.filter((card) => !placed.includes(card)), ...cards];
  }

  /** With `most` there, the oldest leaves. @param {string} name @param {string} card */
  toggleCard(name, card, most = Infinity) {
    const pile = toggled(this.pile(name), card).slice(-most);
    for (const [other, cards] of Object.entries(this.#piles)) {
      const isSame = !isCity(card) || takesInfections(other) === takesInfections(name);
      if (isSame) this.#piles[other] = without(cards, card);
    }
    this.#piles[name] = pile;
  }

  /** The infection deck's known layers from the top, and an empty one to go on with. */
  get layerNames() {
    const used = Object.keys(this.#piles).filter((p) => /^layer-/.test(p) && this.pile(p).length);
    const last = Math.max(-1, ...used.map((name) => Number(name.split("-")[1])));
    return Array.from({ length: last + 2 }, (_, depth) => `layer-${depth}`);
  }

  /** @param {string} holder */
  cubes(holder) {
    const all = Object.entries(this.#cubes[holder] ?? {});
    return Object.fromEntries(
      all.filter(([color, n]) => n && this.contents.colors.includes(color)),
    );
  }

  /** One more, or after the most, none. @param {string} holder @param {string} [color] */
  addCube(holder, color = cities[holder].color) {
    const here = (this.#cubes[holder] ??= {});
    const box = catalogue.diseases.find(({ id }) => id === color)?.cubes ?? 0;
    const most = isCity(holder) ? catalogue.limits.cubes_per_city : box;
    here[color] = ((here[color] ?? 0) + 1) % (most + 1);
  }

  /** @param {string} holder */
  clearCubes(holder) {
    delete this.#cubes[holder];
  }

  /** With all of them standing, the oldest moves. @param {string} city */
  toggleStation(city) {
    this.stations = toggled(this.stations, city).slice(-catalogue.limits.stations);
  }

  /** The map and the piles, as a game takes them. @param {string[]} roles */
  position(roles) {
    const layers = this.layerNames.map((name) => this.pile(name)).filter(({ length }) => length);
    const infected = Object.keys(this.#cubes).filter(isCity);
    return {
      seats: roles.map((role, seat) => ({
        role,
        city: this.pawns[seat] ?? START,
        hand: this.pile(`hand-${seat}`),
        stored: can(role, "store_event") ? this.pile("stored")[0] : null,
        samples: can(role, "take_sample") ? this.cubes("samples") : null,
      })),
      cubes: Object.fromEntries(infected.map((city) => [city, this.cubes(city)])),
      stations: this.stations,
      player_discard: this.pile("player_discard"),
      infection_discard: this.pile("infection_discard"),
      infection_deck: [...layers.flat(), "..."],
      infection_layer_sizes: layers.map(({ length }) => length),
      removed: this.pile("removed"),
      regular_piles: true,
    };
  }
}

/** @param {string} role @param {string} command */
export const can = (role, command) => roleNamed(role).commands.includes(command);

/** @param {string[]} list @param {string} item */
const toggled = (list, item) => (list.includes(item) ? without(list, item) : [...list, item]);
