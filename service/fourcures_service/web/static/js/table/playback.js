/** What is on show: the game's events one at a time, at a pace that a person can follow. */

import { Problem, sleep } from "../lib/api.js";
import { isOver, pace } from "../lib/games.js";
import { advanced } from "./advance.js";
import { SPOKEN } from "./history.js";
import { dwell } from "./pacing.js";

/** @import { GameEvent } from "../types.js" */
/** @import { Connection } from "./connection.js" */

/** Events that leave every decision as it was. */
const SMALL_TALK = [...SPOKEN, "preferences_set", "turn_planned", "signal_lapsed"];
/** Events after which only the service knows the view. */
export const FRESH_STARTS = ["game_started", "action_undone"];
/** With more events than this still to show, a live game is shown twice as fast. */
const LONG_BACKLOG = 60;

export class Playback {
  /** A replay that stands still. */
  paused = false;
  /** While a request is under way, its events wait for the view that comes with them. */
  held = false;
  /** While a person picks a move, they need the game as it is now. */
  hurried = false;
  /** The guided game holds some events back. @type {(event: GameEvent) => boolean} */
  stopsBefore = () => false;
  #running = false;
  #nextAt = 0;
  #skipTo = 0;
  #seeks = 0;
  #wake = () => {};

  /**
   * @param {Connection} game it must be open
   * @param {{onChange: () => void, onBeat: (event: GameEvent) => void}} listener
   */
  constructor(game, listener) {
    this.game = game;
    this.listener = listener;
    this.view = game.latest;
    /** The version of the last event shown. */
    this.shown = game.latest.version;
    /** Once the end has been seen, whatever is shown is a replay. */
    this.ended = isOver(game.latest);
  }

  /** Whether the view on show is the game as it stands. */
  get current() {
    const since = this.game.events.slice(this.view.version);
    return since.every(({ type }) => SMALL_TALK.includes(type));
  }

  get halted() {
    const next = this.game.events[this.shown];
    return !this.ended && !!next && this.stopsBefore(next);
  }

  /** Shows what has not been shown yet. */
  async run() {
    if (this.#running) return;
    this.#running = true;
    while (!this.paused && !this.held && !this.halted) {
      try {
        if (!(await this.#step())) break;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        await sleep(2000);
      }
    }
    this.#running = false;
    this.listener.onChange();
  }

  /** Shows at once all that has happened so far. */
  skip() {
    this.#skipTo = this.game.events.length;
    this.hasten();
  }

  /** Ends the present event's time on show. */
  hasten() {
    this.#nextAt = 0;
    this.#wake();
  }

  /** Stops a replay at a version. @param {number} version */
  async seek(version) {
    const seek = ++this.#seeks;
    this.paused = true;
    this.#skipTo = 0;
    this.hasten();
    const view = await this.game.viewAt(version);
    if (seek !== this.#seeks) return;
    [this.view, this.shown] = [view, version];
    this.listener.onChange();
  }

  /** @returns {Promise<boolean>} whether there may be more to do */
  async #step() {
    const { game } = this;
    // The view's deadline says how long there is to watch.
    const clocked = game.latest.options.move_seconds && game.stale;
    if (this.shown < game.events.length && !clocked) await this.#show(game.events[this.shown]);
    else if (game.stale) await game.refresh();
    else if (game.seatToTurnTo !== undefined) game.turnTo(game.seatToTurnTo);
    else {
      this.view = game.latest;
      this.ended = isOver(this.view);
      return false;
    }
    return true;
  }

  /** @param {GameEvent} event */
  async #show(event) {
    const time = dwell(event) * this.#slowness();
    if (time && Date.now() < this.#nextAt) {
      this.listener.onChange();
      return new Promise((resolve) => {
        this.#wake = () => resolve(undefined);
        setTimeout(resolve, this.#nextAt - Date.now());
      });
    }
    const lastOfRun = this.game.events[event.version]?.type !== event.type;
    const isFresh = FRESH_STARTS.includes(event.type) && lastOfRun;
    const fresh = isFresh && (await this.game.viewAt(event.version));
    if (this.paused) return;
    this.view = fresh || advanced(this.view, event);
    // Only the service knows when a signal lapses, and a running replay does not ask it.
    if (this.ended) this.view = { ...this.view, signals: [] };
    this.shown = event.version;
    if (!time) return;
    this.#nextAt = Date.now() + time;
    this.listener.onBeat(event);
  }

  #slowness() {
    if (this.hurried || document.hidden || this.shown < this.#skipTo) return 0;
    if (this.ended) return pace() || 0.2;
    // At a real table, a list says what has happened.
    if (this.game.clock.runsForMe || this.game.isReal) return 0;
    return pace() / (this.game.events.length - this.shown > LONG_BACKLOG ? 2 : 1);
  }
}
