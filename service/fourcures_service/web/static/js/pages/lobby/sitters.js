/** Who sits where in a new game. Each is `me`, `friend`, `person`, `nobody`, or `bot:` and a name. */

import { catalogue } from "../../lib/catalogue.js";
import { nameOf, phrases, seatNumber, t } from "../../lib/words.js";
import { Fields } from "../forms/fields.js";

/** @import { Bot } from "../../types.js" */
/** @import { Contents } from "../forms/contents.js" */

const USUAL_SEATS = 3;
const BOT = "bot:";

export class Sitters {
  /** @param {Bot[]} bots @param {Contents} contents @param {() => void} redraw
   * @param {boolean} [together] whether all the people are at one screen */
  constructor(bots, contents, redraw, together = false) {
    this.together = together;
    this.bots = bots;
    this.contents = contents;
    this.fields = new Fields({}, redraw);
  }

  /** For each seat that the game may have, its choices, the usual one first. */
  #choices() {
    const { min, max } = this.contents.range(catalogue.seats);
    const bots = this.contents
      .playedBy(this.bots)
      .map((bot) => [BOT + bot, t("sitter.bot", { bot })]);
    return Array.from({ length: max }, (_, seat) => {
      const [person] = phrases("sitter", [this.together ? "person" : seat ? "friend" : "me"]);
      const nobody = phrases("sitter", seat < min ? [] : ["nobody"]);
      const somebody = seat < (this.together ? 2 : 1) ? [person, ...bots] : [...bots, person];
      return seat < USUAL_SEATS ? [...somebody, ...nobody] : [...nobody, ...somebody];
    });
  }

  /** The seats that are not left to nobody, each with its number in the form. */
  filled() {
    return this.#choices()
      .map((choices, seat) => ({ seat, sitter: this.fields.among(`seat-${seat}`, choices) }))
      .filter(({ sitter }) => sitter !== "nobody");
  }

  /** By default the last seat, since a newcomer will want to be on the team. */
  #rivalChoices() {
    const seats = this.filled().map(({ seat }) => [`${seat}`, seatNumber(seat)]);
    return [...seats.reverse(), ["dealt", t("random_role")]];
  }

  get #rivalSeat() {
    return this.contents.rival ? Number(this.fields.among("rival", this.#rivalChoices())) : NaN;
  }

  get iSit() {
    return this.filled()[0].sitter === "me";
  }

  get iAmRival() {
    return this.#rivalSeat === 0;
  }

  get people() {
    return this.filled().filter(({ sitter }) => !sitter.startsWith(BOT)).length;
  }

  get amongBots() {
    return this.iSit && this.people === 1 && this.filled().length > 1;
  }

  selects() {
    return this.#choices().map((some, seat) =>
      this.fields.select(`seat-${seat}`, some, seatNumber(seat)),
    );
  }

  controls() {
    const { rival } = this.contents;
    return [
      this.selects(),
      rival && this.fields.select("rival", this.#rivalChoices(), nameOf(rival)),
    ];
  }

  /** As a game takes them. @param {string} role the first seat's, or empty */
  seats(role) {
    return this.filled().map(({ seat, sitter }) => ({
      bot: sitter.startsWith(BOT) ? sitter.slice(BOT.length) : null,
      role: seat === this.#rivalSeat ? this.contents.rival : (seat === 0 && role) || null,
    }));
  }
}
