/** The form for a game at a real table. This browser takes every person's seat. */

import { goTo } from "../../lib/aim.js";
import { catalogue } from "../../lib/catalogue.js";
import { h } from "../../lib/dom.js";
import { botSeconds, gamePage, host, offeredBots, sit } from "../../lib/games.js";
import { icon } from "../../lib/icons.js";
import { nameOf, seatNumber, t } from "../../lib/words.js";
import { button } from "../../table/buttons.js";
import { levels } from "../forms/choices.js";
import { Contents } from "../forms/contents.js";
import { Fields, fold, pair } from "../forms/fields.js";
import { Sender } from "../forms/sender.js";
import { showPage } from "../frame.js";
import { Sitters } from "../lobby/sitters.js";
import { BoardEditor } from "./board-editor.js";

/** @import { Bot } from "../../types.js" */

/** @param {Element} root */
export async function showRealTable(root) {
  const page = h("div");
  const redraw = () => {
    page.hidden = !!history.state?.editing;
    editor.element.hidden = !page.hidden;
    draw();
    editor.draw();
  };
  const form = new RealTable(await offeredBots(), redraw);
  const editor = new BoardEditor(form);
  root.replaceChildren(page, editor.element);
  const draw = showPage(page, () => form.content());
  addEventListener("popstate", redraw);
  redraw();
}

export class RealTable {
  /** @param {Bot[]} bots @param {() => void} redraw */
  constructor(bots, redraw) {
    this.redraw = redraw;
    this.sender = new Sender(redraw);
    // A rival's cards are secret, so nobody could name them.
    const secret = catalogue.roles.flatMap(({ challenge }) => challenge ?? []);
    this.contents = new Contents(redraw, secret);
    this.sitters = new Sitters(bots, this.contents, redraw, true);
    this.fields = new Fields({}, redraw);
  }

  get #levels() {
    return levels(this.contents.range(catalogue.epidemics));
  }

  get epidemics() {
    return Number(this.fields.among("epidemics", this.#levels));
  }

  /** Those that no other seat has. @param {number} seat its number in the form */
  #roleChoices(seat) {
    const others = this.sitters.filled().filter((other) => other.seat !== seat);
    const taken = others.map((other) => this.fields.values[`role-${other.seat}`]);
    const free = this.contents.roles.filter((role) => !taken.includes(role));
    return [["", t("random_role")], ...free.map((role) => [role, nameOf(role)])];
  }

  /** By seat; empty for one that is left to chance. */
  get #chosenRoles() {
    const seats = this.sitters.filled();
    return seats.map(({ seat }) => this.fields.among(`role-${seat}`, this.#roleChoices(seat)));
  }

  /** A position leaves none to chance. */
  get roles() {
    const chosen = this.#chosenRoles;
    const spare = this.contents.roles.filter((role) => !chosen.includes(role));
    return chosen.map((role) => role || `${spare.shift()}`);
  }

  content() {
    const { fields, sender, contents, sitters } = this;
    const roles = sitters
      .filled()
      .map(({ seat }) => fields.select(`role-${seat}`, this.#roleChoices(seat), seatNumber(seat)));
    const edit = () => {
      history.pushState({ editing: true }, "");
      this.redraw();
    };
    const start = { "data-key": "start", disabled: sender.busy };
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      return this.start({ draws: "manual" });
    };
    return h(
      "form.sheet.stack.real-table",
      { onsubmit },
      h("h1", null, t("real")),
      h("p.muted", null, t("real.about")),
      pair(sitters.selects()),
      fields.select("epidemics", this.#levels),
      fold("real.roles", pair(roles)),
      contents.modes(),
      contents.expansions(),
      sender.refusal(),
      h("button.primary.start", start, icon("play"), t("real.deal")),
      button("edit", edit, t("real.edit")),
    );
  }

  /** @param {{draws: string, position?: object}} options */
  start(options) {
    return this.sender.send(async () => {
      const roles = this.#chosenRoles;
      const game = await host("/v1/games", {
        seats: this.sitters.seats("").map(({ bot }, seat) => ({ bot, role: roles[seat] || null })),
        epidemics: this.epidemics,
        ...this.contents.options(),
        hands: "open",
        bot_seconds: botSeconds(options.draws),
        ...options,
      });
      for (const [seat, { open }] of game.seats.entries()) {
        if (open) await sit(game, seat, { name: "" });
      }
      await goTo(gamePage(game.id));
    });
  }
}
