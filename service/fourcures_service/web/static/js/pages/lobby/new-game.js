/** The form that starts a game. As it stands, it seats its reader beside two bots. */

import { goTo } from "../../lib/aim.js";
import { catalogue } from "../../lib/catalogue.js";
import { h } from "../../lib/dom.js";
import { nameField } from "../../lib/forms.js";
import { botSeconds, gamePage, host, sit } from "../../lib/games.js";
import { icon } from "../../lib/icons.js";
import { helpOn, nameOf, phrases, t } from "../../lib/words.js";
import { levels } from "../forms/choices.js";
import { Contents } from "../forms/contents.js";
import { Fields, fold, pair } from "../forms/fields.js";
import { Sender } from "../forms/sender.js";
import { Sitters } from "./sitters.js";

/** @import { Bot } from "../../types.js" */

const CLOCK_SECONDS = ["30", "120", "600", "86400"];

export class NewGame {
  /** @param {Bot[]} bots @param {() => void} redraw */
  constructor(bots, redraw) {
    this.sender = new Sender(redraw);
    this.contents = new Contents(redraw);
    this.sitters = new Sitters(bots, this.contents, redraw);
    // An empty text leaves the choice to the service.
    const open = { hands: "", move_seconds: "", seed: "" };
    const flags = { talk: true, hints: true, show_hand: true, listed: false, slow: false };
    this.fields = new Fields({ ...open, ...flags }, redraw);
  }

  get #roles() {
    const roles = this.sitters.iAmRival ? [] : this.contents.roles;
    return [["", t("random_role")], ...roles.map((id) => [id, nameOf(id)])];
  }

  get #levels() {
    return levels(this.contents.range(catalogue.epidemics));
  }

  /** Whether the reader would hold a private hand among bots, and be allowed to show it. */
  get #mayShowHand() {
    const { hands, talk } = this.fields.values;
    const easiest = this.fields.among("epidemics", this.#levels) === this.#levels[0][0];
    const hidden = hands ? hands === "private" : !easiest;
    return hidden && talk && this.sitters.amongBots && !this.sitters.iAmRival;
  }

  form() {
    const { fields, sender, contents, sitters } = this;
    const role = fields.among("role", this.#roles);
    const start = { "data-key": "start", disabled: sender.busy };
    return h(
      "form.sheet.stack.new-game",
      { onsubmit: sender.submit(() => this.#start()) },
      h("h2", null, t("new_game")),
      pair(nameField(), !sitters.iAmRival && fields.select("role", this.#roles)),
      h("small", { hidden: !role }, helpOn(role)),
      contents.modes(),
      pair(sitters.controls()),
      fields.select("epidemics", this.#levels),
      h(
        "div",
        { hidden: !this.#mayShowHand },
        fields.flag("show_hand", t("option.show_hand.note")),
      ),
      this.#moreOptions(),
      contents.expansions(),
      sender.refusal(),
      h("button.primary.start", start, icon("play"), t("start")),
    );
  }

  #moreOptions() {
    const { fields } = this;
    return fold(
      "more_options",
      pair(
        fields.select("hands", [["", t("hands.usual")], ...phrases("hands", ["open", "private"])]),
        !fields.values.slow &&
          fields.select("move_seconds", [["", t("no_clock")], ...phrases("clock", CLOCK_SECONDS)]),
        fields.input("seed", { placeholder: t("optional") }),
      ),
      fields.flag("slow", t("option.slow.note")),
      fields.flag("talk", t("option.talk.note")),
      fields.flag("hints", t("option.hints.note")),
      fields.flag("listed"),
    );
  }

  /** What is usual goes unnamed, so that a client from before these options can join. */
  #options() {
    const { fields, sitters } = this;
    const { hands, move_seconds, seed, talk, hints, listed, slow } = fields.values;
    return {
      seats: sitters.seats(fields.among("role", this.#roles)),
      epidemics: Number(fields.among("epidemics", this.#levels)),
      ...this.contents.options(),
      hands: hands || null,
      // Bots alone with private hands would be silent unless told.
      talk: talk ? (sitters.people ? null : "free") : "none",
      hints: hints && null,
      move_seconds: (!slow && Number(move_seconds)) || null,
      slow: slow || null,
      seed: seed || null,
      listed,
      bot_seconds: botSeconds(),
    };
  }

  async #start() {
    const { iSit } = this.sitters;
    const shows = this.#mayShowHand && this.fields.values.show_hand;
    const game = await host("/v1/games", this.#options());
    if (iSit) await sit(game, 0, { show_hand: !!shows });
    await goTo(gamePage(game.id));
  }
}
