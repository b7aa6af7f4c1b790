/** In the Lab's parts of a view. */

/**
 * @typedef {Record<string, number>} Cubes by color
 * @typedef {{spot: string, cube: string | null}} Spot
 *
 * @typedef {object} Line
 * @property {string} sequence
 * @property {string | null} color
 * @property {string | null} characterized_by
 * @property {string | null} tested_by
 * @property {Spot[]} spots
 *
 * @typedef {object} Lab
 * @property {Record<string, Cubes>} dishes
 * @property {(Line | null)[]} lines
 * @property {number} deck_size
 * @property {string[]} discard
 * @property {string | null} shown
 *
 * @typedef {{hand: string[], retired_roles: string[]}} Cdc
 */

export {};
