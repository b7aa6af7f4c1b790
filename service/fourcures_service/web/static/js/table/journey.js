/**
 * A way of several steps. The service stops a list where a step could show a secret or needs consent;
 * the rest follows only if nothing has come to light, or else the player decides again.
 */

import { dwell } from "./pacing.js";
import { inActions } from "./picking.js";

/** @import { Command, GameEvent, View } from "../types.js" */
/** @import { Table } from "./table.js" */

/** Events that are shown, and belong to any way. */
export const ON_THE_WAY = ["pawn_moved", "cubes_removed", "cubes_taken"];

/** @param {GameEvent} event */
const isNews = (event) =>
  event.type === "action_undone" || (dwell(event) > 0 && !ON_THE_WAY.includes(event.type));

/** The cards of private hands that one's moves name. @param {View} view */
const glimpsed = ({ legal, seats, you }) =>
  legal.flatMap(({ card, seat }) =>
    card && seat !== undefined && !seats[seat].hand && !seats[you ?? 0].hand?.includes(card)
      ? card
      : [],
  );

export class Journey {
  /** Where the steps so far leave the pawn. @type {string | undefined} */
  #city;

  /** @param {Table} table @param {Command[]} steps @param {number} pawn */
  constructor(table, steps, pawn) {
    this.table = table;
    this.steps = steps;
    this.pawn = pawn;
    this.start = table.view;
    this.#city = this.start.seats[pawn].city;
  }

  /** Takes the next steps, if it is time. @returns {boolean} whether any may follow */
  goOn() {
    const { table, start, steps } = this;
    const { view, game } = table;
    if (table.busy) return true;
    if (!steps.length || game.events.slice(start.version).some(isNews)) return false;
    if (!table.deciding || !inActions(view) || table.choice.pick) return true;
    const learned = glimpsed(view).some((card) => !glimpsed(start).includes(card));
    if (learned || view.seats[this.pawn].city !== this.#city) return false;
    // Which cube a drive takes along is for the player to say.
    const asks = steps.findIndex(({ to, color }) => to && color);
    // The last step may end the turn, which is then to be rated first.
    const whole = table.rates ? steps.length - 1 : steps.length;
    if (asks === 0) {
      const [{ type, to, pawn = null }] = this.#take(1);
      table.pick({ type, to: `${to}`, pawn });
    } else if (!whole) void table.send(this.#take(1)[0]);
    else void this.#send(steps.slice(0, asks < 0 ? whole : asks));
    return true;
  }

  /** @param {Command[]} commands */
  #send(commands) {
    const { table, steps } = this;
    const route = `/turns?expected_version=${table.view.version}`;
    return table.act(async () => {
      this.steps = [];
      const { applied } = await table.move(route, { commands });
      this.steps = steps;
      this.#take(applied);
    });
  }

  /** @param {number} count */
  #take(count) {
    const taken = this.steps.slice(0, count);
    this.steps = this.steps.slice(count);
    /** @param {Command} step */
    const moves = ({ to, pawn }) => to && (pawn ?? this.start.you) === this.pawn;
    this.#city = taken.findLast(moves)?.to ?? this.#city;
    return taken;
  }
}
