/** The chat: what was said, and the field to say more. */

import { h, update } from "../lib/dom.js";
import { isOver } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { attempt } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { SPOKEN } from "./history.js";
import { scroller } from "./log.js";
import { penFor, withSeats } from "./naming.js";
import { drawn, speech } from "./narration.js";
import { isAmongBots, isSilent } from "./talk/voice.js";

/** @import { Table } from "./table.js" */

export class Chat {
  #lines = h("div");
  #said = scroller(this.#lines);
  #form = h("form.row.say", { onsubmit: (/** @type {Event} */ event) => void this.#say(event) });
  content = [this.#said, this.#form];

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** Each with the name of whoever said it then. Only another person's is news. */
  get messages() {
    const { events, latest, seats } = this.table.game;
    return withSeats(events, latest)
      .filter(([{ type }]) => SPOKEN.includes(type))
      .filter(([{ seat, signal }, then]) => !(signal && isAmongBots(then, seat, signal)))
      .map(([line, then]) => {
        const { type, seat, signal } = line;
        const isAutomatic = signal ? !!then.seats[seat].bot : type !== "chat_said";
        return {
          speaker: seat === null ? h("b", null, t("host")) : penFor(then).seat(seat),
          words: h("bdi", null, drawn(speech(line), penFor(then))),
          isAutomatic,
          isNews: !isAutomatic && !(signal && seats.includes(seat)),
        };
      });
  }

  get news() {
    return this.messages.filter(({ isNews }) => isNews);
  }

  draw() {
    const { game } = this.table;
    const lines = this.messages.map(({ speaker, words, isAutomatic }) =>
      h("p.message", { class: isAutomatic && "automatic" }, speaker, words),
    );
    this.#said.setAttribute("aria-label", t("tab.chat"));
    update(this.#lines, lines.length ? lines : h("p.muted", null, t("no_chat")));
    const silent = isSilent(game.latest) && !isOver(game.latest);
    const disabled = silent || !game.anyToken;
    const label = t("say");
    const field = { name: "text", autocomplete: "off", placeholder: label, "aria-label": label };
    update(
      this.#form,
      disabled
        ? h("small", null, t(silent ? "chat_silent" : "chat_closed"))
        : [h("input.grow", field), h("button.square", { "aria-label": t("send") }, icon("send"))],
    );
  }

  /** @param {Event} event */
  async #say(event) {
    event.preventDefault();
    const { game, playback } = this.table;
    const field = /** @type {HTMLInputElement} */ (this.#form.querySelector("input"));
    const text = field.value.trim();
    if (!text) return;
    field.value = "";
    if (!(await attempt(() => game.change("POST", "/chat", { text })))) field.value ||= text;
    this.table.redraw();
    await playback.run();
  }
}
