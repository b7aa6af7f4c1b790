/** What the service says of moves that are not sent, so that the page need know no rule. */

import { Problem, request } from "../lib/api.js";
import { language } from "../lib/words.js";

/** @import { Command, GameEvent } from "../types.js" */
/** @import { Connection } from "./connection.js" */

/**
 * @typedef {{actions: number, discarded: string[], shown: string[]}} Cost
 * @typedef {{commands: Command[], cost: Cost, why_final: string | null}} Way
 *
 * @typedef {object} Verdict
 * @property {Problem} [problem] a refusal, or a failure to ask
 * @property {Cost} [cost]
 * @property {string | null} [why_final]
 * @property {GameEvent[]} [events]
 * @property {GameEvent[]} [foreseen] those of the command that it stopped before
 * @property {Way[]} [ways]
 * @property {number | null} [too_far]
 */

export class DryRuns {
  /** @type {Map<string, {reply: Promise<Verdict>, verdict?: Verdict}>} */
  #asked = new Map();
  #state = "";

  /** @param {Connection} game @param {() => void} onVerdict */
  constructor(game, onVerdict) {
    this.game = game;
    this.onVerdict = onVerdict;
  }

  /** @param {Command} command */
  ask(command) {
    return this.#entry("turns", { commands: [command], dry_run: true }).reply;
  }

  /** For drawing: nothing until the service has answered. @param {Command[]} commands */
  known(...commands) {
    return this.#entry("turns", { commands, dry_run: true }).verdict;
  }

  /** Likewise, those of several actions. @param {number} pawn @param {string} to */
  ways(pawn, to) {
    return this.#entry("ways", { pawn, to }).verdict;
  }

  /** @param {string} route @param {object} body */
  #entry(route, body) {
    const { latest, seat, online, path } = this.game;
    const [state, key] = [`${latest.version} ${seat} ${online} ${language}`, JSON.stringify(body)];
    if (state !== this.#state) this.#asked.clear();
    this.#state = state;
    const known = this.#asked.get(key);
    if (known) return known;
    const asking = { token: this.game.token(), body };
    const reply = request("POST", `${path}/${route}?text=${language}`, asking).catch((problem) => {
      if (!(problem instanceof Problem)) throw problem;
      return { problem };
    });
    /** @type {{reply: Promise<Verdict>, verdict?: Verdict}} */
    const entry = { reply };
    this.#asked.set(key, entry);
    void reply.then((verdict) => {
      entry.verdict = verdict;
      this.onVerdict();
    });
    return entry;
  }
}
