/** What the service would say to commands that are not sent, so that the page need know no rule. */

import { Problem, request } from "../lib/api.js";

/** @import { Command } from "../types.js" */
/** @import { Connection } from "./connection.js" */

/**
 * @typedef {object} Verdict
 * @property {string | null} [final] the code of why they could not be undone
 * @property {import("../types.js").GameEvent[]} [events] as far as they can be foreseen
 * @property {{actions: number, discarded: string[], shown: string[]}} [cost]
 * @property {Problem} [problem] a refusal, or a failure to ask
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

  /** @param {Command[]} commands */
  ask(commands) {
    return this.#entry(commands).reply;
  }

  /** For drawing: nothing until the service has answered. @param {Command[]} commands */
  known(commands) {
    return this.#entry(commands).verdict;
  }

  /** @param {Command[]} commands */
  #entry(commands) {
    const { latest, seat, online } = this.game;
    const [state, key] = [`${latest.version} ${seat} ${online}`, JSON.stringify(commands)];
    if (state !== this.#state) this.#asked.clear();
    this.#state = state;
    const known = this.#asked.get(key);
    if (known) return known;
    const entry = { reply: this.#run(commands) };
    this.#asked.set(key, entry);
    void entry.reply.then((verdict) => {
      Object.assign(entry, { verdict });
      this.onVerdict();
    });
    return /** @type {{reply: Promise<Verdict>, verdict?: Verdict}} */ (entry);
  }

  /** @param {Command[]} commands @returns {Promise<Verdict>} */
  async #run(commands) {
    const { game } = this;
    try {
      const body = { commands, dry_run: true };
      const reply = await request("POST", `${game.path}/turns`, { token: game.token(), body });
      return { final: reply.final, cost: reply.cost, events: [...reply.events, ...reply.foreseen] };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return { problem: error };
    }
  }
}
