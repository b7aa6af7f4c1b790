/** The form that starts a game. As it stands, it seats its reader beside two bots. */

import { Problem } from "../lib/api.js";
import { catalogue, ofBaseGame } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { field, nameField, rememberedInput, select } from "../lib/forms.js";
import { botSeconds, gamePage, host, sit } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { attempt } from "../lib/notices.js";
import { helpOn, nameOf, t } from "../lib/words.js";

/** @import { FieldEvent } from "../lib/forms.js" */
/** @import { Bot } from "../types.js" */

const CLOCK_SECONDS = [30, 120, 600, 86400];

export class NewGame {
  #busy = false;
  #needsKey = false;
  #listed = false;
  #seatCount = ofBaseGame(catalogue.seats)[0];
  #epidemics = ofBaseGame(catalogue.epidemics)[0];
  /** An empty text leaves the choice to the service. */
  #chosen = {
    epidemics: `${this.#epidemics.min}`,
    role: "",
    hands: "",
    move_seconds: "",
    seed: "",
  };

  /** @param {Bot[]} bots @param {() => void} redraw */
  constructor(bots, redraw) {
    this.bots = bots;
    this.redraw = redraw;
    const usual = ["me", `bot:${bots[0].name}`, `bot:${bots[0].name}`];
    /** Each is `me`, `friend`, `nobody`, or `bot:` and a name. */
    this.seats = Array.from({ length: this.#seatCount.max }, (_, seat) => usual[seat] ?? "nobody");
  }

  form() {
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      void this.#start();
    };
    const { min, max } = this.#epidemics;
    const counts = Array.from({ length: max - min + 1 }, (_, more) => `${min + more}`);
    const levels = counts.map((count) => [count, t(`level.${count}`)]);
    const roles = [
      ["", t("random_role")],
      ...ofBaseGame(catalogue.roles).map(({ id }) => [id, nameOf(id)]),
    ];
    return h(
      "form.sheet.stack.new-game",
      { onsubmit },
      h("h2", null, t("new_game")),
      h("div.pair", null, nameField(), this.#option("role", roles)),
      h("small", { hidden: !this.#chosen.role }, helpOn(this.#chosen.role)),
      h(
        "div.pair",
        null,
        this.seats.map((_, seat) => this.#seatField(seat)),
      ),
      this.#option("epidemics", levels),
      this.#moreOptions(),
      this.#needsKey &&
        field(t("operator_key"), rememberedInput("operator_key", { type: "password" })),
      h(
        "button.primary.start",
        { "data-key": "start", disabled: this.#busy },
        icon("play"),
        t("start"),
      ),
    );
  }

  #moreOptions() {
    const hands = ["", "open", "private"].map((way) => [way, t(`hands.${way || "usual"}`)]);
    const clocks = [["", t("no_clock")], ...CLOCK_SECONDS.map((s) => [`${s}`, t(`clock.${s}`)])];
    const setSeed = (/** @type {FieldEvent} */ event) => (this.#chosen.seed = event.target.value);
    const setListed = (/** @type {FieldEvent} */ event) => (this.#listed = event.target.checked);
    return h(
      "details",
      null,
      h("summary", null, t("more_options")),
      h(
        "div.pair",
        null,
        this.#option("hands", hands),
        this.#option("move_seconds", clocks),
        field(
          t("option.seed"),
          h("input", { name: "seed", oninput: setSeed, placeholder: t("optional") }),
        ),
        h(
          "label.check",
          null,
          h("input", { type: "checkbox", name: "listed", onchange: setListed }),
          t("option.listed"),
        ),
      ),
    );
  }

  /** @param {"epidemics" | "role" | "hands" | "move_seconds"} name @param {string[][]} options */
  #option(name, options) {
    const set = (/** @type {string} */ value) => {
      this.#chosen[name] = value;
      this.redraw();
    };
    return field(t(`option.${name}`), select(options, this.#chosen[name], set, { name }));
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
    const { epidemics, role, hands, move_seconds, seed } = this.#chosen;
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
      listed: this.#listed,
      bot_seconds: botSeconds(),
    };
  }

  async #start() {
    this.#busy = true;
    this.redraw();
    const started = await attempt(async () => {
      const { id } = await host("/v1/games", this.#options()).catch((error) => {
        this.#needsKey ||= error instanceof Problem && [401, 403].includes(error.status);
        throw error;
      });
      if (this.seats[0] === "me") await sit(id, 0);
      location.assign(gamePage(id));
    });
    // The Back button may bring this very page back.
    if (started) await new Promise((shown) => addEventListener("pageshow", shown, { once: true }));
    this.#busy = false;
    this.redraw();
  }
}
