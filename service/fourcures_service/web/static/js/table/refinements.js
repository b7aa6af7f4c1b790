/**
 * Where an expansion's own files refine the table. Without an entry here, any listed command still
 * gets a button, and is chosen a field at a time.
 */

/** @import { Child } from "../lib/dom.js" */
/** @import { Marks } from "../map/pieces.js" */
/** @import { Command, View } from "../types.js" */
/** @import { Prompt } from "./questions.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Refinement
 * @property {string[]} [fields] those to ask for first, in this order
 * @property {boolean} [confirm] whether it waits for "Confirm"
 * @property {(table: Table, command: Command) => {note: Child, ready: boolean}} [confirming] what is said then
 * @property {(view: View, field: string, value: any) => Child} [afterAnswer] more on an answer's button
 * @property {boolean} [placed] whether it has a control already, and so needs no button of its own
 * @property {(table: Table) => Prompt} [prompt] instead of the questions, while it is picked
 * @property {(table: Table, city: string | null) => void} [clickCity] likewise
 * @property {(table: Table) => Partial<Marks>} [marks] likewise
 * @property {(view: View, command: Command) => Child[]} [details] what follows its name
 */

/** By a command's type. @type {Record<string, Refinement>} */
export const COMMANDS = {};

/** The color of a card that is no city, yet belongs to a disease. @type {Record<string, string>} */
export const CARD_COLORS = {};

/** @typedef {{tone: string, title: string, cause: string | null, figures: string}} Result */

/**
 * @typedef {object} Effect Something in force, which is shown above the map.
 * @property {string} key
 * @property {Child} name
 * @property {Child} [brief] beside the name, where there is room
 * @property {string} meaning told when it is pointed at or pressed
 * @property {string} [tone] a color, or `event`
 * @property {Child} [symbol]
 */

/** Each list's functions add to one part of the page. */
export const SLOTS = {
  /** @type {((table: Table) => (Effect | false | null)[])[]} */
  inForce: [],
  /** Between the dock's buttons and the hand. @type {((table: Table) => Child)[]} */
  dock: [],
  /** Among the dock's buttons. @type {((table: Table) => Child)[]} */
  buttons: [],
  /** Over the map. @type {((table: Table) => {element: Element, draw: () => void})[]} */
  layers: [],
  /** Under a seat in the team. @type {((table: Table, seat: number) => Child)[]} */
  member: [],
  /** On a city's card, above the ways there. @type {((table: Table, city: string) => Child)[]} */
  city: [],
  /** Each rewords a finished game's result. @type {((result: Result, view: View) => Result)[]} */
  result: [],
};
