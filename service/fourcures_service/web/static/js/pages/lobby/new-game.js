/** The form that starts a game. As it stands, it seats its reader beside two bots. */

import { goTo } from "../../lib/aim.js";
import { catalogue, ofBaseGame } from "../../lib/catalogue.js";
import { h } from "../../lib/dom.js";
import { field, nameField, select } from "../../lib/forms.js";
import { botSeconds, gamePage, host, sit } from "../../lib/games.js";
import { icon } from "../../lib/icons.js";
import { helpOn, nameOf, t } from "../../lib/words.js";
import { levels, phrases } from "../forms/choices.js";
import { Fields, fold, pair } from "../forms/fields.js";
import { Sender } from "../forms/sender.js";

/** @import { Bot } from "../../types.js" */

const CLOCK_SECONDS = ["30", "120", "600", "86400"];

export class NewGame {
  #seatCount = ofBaseGame(catalogue.seats)[0];
  #epidemics = ofBaseGame(catalogue.epidemics)[0];

  /** @param {Bot[]} bots @param {() => void} redraw */
  constructor(bots, redraw) {
    this.bots = bots;
    this.sender = new Sender(redraw);
    // An empty text leaves the choice to the service.
    const open = { role: "", hands: "", move_seconds: "", seed: "" };
    this.fields = new Fields(
      { ...open, epidemics: `${this.#epidemics.min}`, listed: false },
      redraw,
    );
    const usual = ["me", `bot:${bots[0].name}`, `bot:${bots[0].name}`];
    /** Each is `me`, `friend`, `nobody`, or `bot:` and a name. */
    this.seats = Array.from({ length: this.#seatCount.max }, (_, seat) => usual[seat] ?? "nobody");
  }

  form() {
    const { fields, sender } = this;
    const { role } = fields.values;
    const roles = ofBaseGame(catalogue.roles).map(({ id }) => [id, nameOf(id)]);
    return h(
      "form.sheet.stack.new-game",
      { onsubmit: sender.submit(() => this.#start()) },
      h("h2", null, t("new_game")),
      pair(nameField(), fields.select("role", [["", t("random_role")], ...roles])),
      h("small", { hidden: !role }, helpOn(role)),
      pair(this.seats.map((_, seat) => this.#seatField(seat))),
      fields.select("epidemics", levels(this.#epidemics)),
      fold(
        "more_options",
        pair(
          fields.select("hands", [
            ["", t("hands.usual")],
            ...phrases("hands", ["open", "private"]),
          ]),
          fields.select("move_seconds", [["", t("no_clock")], ...phrases("clock", CLOCK_SECONDS)]),
          fields.input("seed", { placeholder: t("optional") }),
        ),
        fields.flag("listed"),
      ),
      sender.refusal(),
      h(
        "button.primary.start",
        { "data-key": "start", disabled: sender.busy },
        icon("play"),
        t("start"),
      ),
    );
  }

  /** @param {number} seat */
  #seatField(seat) {
    const options = [
      seat === 0 ? ["me", t("sitter.me")] : ["friend", t("sitter.friend")],
      ...this.bots.map(({ name }) => [`bot:${name}`, t("sitter.bot", { bot: name })]),
      ...(seat >= this.#seatCount.min ? [["nobody", t("sitter.nobody")]] : []),
    ];
    const set = (/** @type {string} */ sitter) => (this.seats[seat] = sitter);
    const control = select(options, this.seats[seat], set, { name: `seat-${seat}` });
    return field(t("seat_number", { number: seat + 1 }), control);
  }

  #options() {
    const { epidemics, role, hands, move_seconds, seed, listed } = this.fields.values;
    const seats = this.seats
      .filter((sitter) => sitter !== "nobody")
      .map((sitter, seat) => ({
        bot: sitter.startsWith("bot:") ? sitter.slice("bot:".length) : null,
        role: (seat === 0 && role) || null,
      }));
    return {
      seats,
      epidemics: Number(epidemics),
      hands: hands || null,
      move_seconds: Number(move_seconds) || null,
      seed: seed || null,
      listed,
      bot_seconds: botSeconds(),
    };
  }

  async #start() {
    const { id } = await host("/v1/games", this.#options());
    if (this.seats[0] === "me") await sit(id, 0);
    await goTo(gamePage(id));
  }
}
