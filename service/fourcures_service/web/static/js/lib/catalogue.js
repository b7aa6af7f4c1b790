/** What is in the box, from the API. The scripts take every list and number of the rules from here. */

import { request } from "./api.js";

/**
 * @typedef {{expansion: string | null, challenge: string | null, mode?: string | null}} Content
 * @typedef {{id: string, expansion?: string, needs?: string[], excludes?: string[]}} Addition
 * @typedef {Content & {id: string, hand_limit: number, actions: number, cure_cards: number, parts_with_any_card: boolean, commands: string[]}} Role
 * @typedef {Content & {min: number, max: number}} Range
 *
 * @typedef {object} Catalogue
 * @property {Role[]} roles
 * @property {(Content & {id: string, lasts: string | null})[]} event_cards
 * @property {(Content & {id: string, deck: string})[]} challenge_cards
 * @property {(Content & {id: string, boxes: number})[]} virulent_cards
 * @property {(Content & {id: string, cubes: number, can_be_virulent: boolean})[]} diseases
 * @property {Addition[]} [expansions]
 * @property {Addition[]} [challenges]
 * @property {Addition[]} [modes]
 * @property {Range[]} seats
 * @property {Range[]} epidemics
 * @property {{stations: number, cubes_per_city: number, cards_per_draw: number}} limits
 * @property {{infection_rates: number[], losing_outbreak: number}} tracks
 */

/** Filled before any page is drawn. */
export const catalogue = /** @type {Catalogue} */ ({});

export async function loadCatalogue() {
  Object.assign(catalogue, await request("GET", "/v1/catalogue"));
}

/** @template {Content} C @param {C[]} contents */
export const ofBaseGame = (contents) => contents.filter((c) => !c.expansion && !c.challenge);

/** @param {string} id */
export const roleNamed = (id) => /** @type {Role} */ (catalogue.roles.find((r) => r.id === id));

/** @param {string} id a card, or a command's type */
export const isEventCard = (id) => catalogue.event_cards.some((card) => card.id === id);

/** The diseases' colors, in the order in which they are shown. */
export const colors = () => [...new Set(catalogue.diseases.map(({ id }) => id))];
