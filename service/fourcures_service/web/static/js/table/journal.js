/** The tabs beside the map: the log, the chat and the two discard piles. */

import { h, update } from "../lib/dom.js";
import { isOver } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { attempt } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { button } from "./buttons.js";
import { chip } from "./cards.js";
import { Log, scroller } from "./log.js";
import { penFor } from "./naming.js";

/** @import { Table } from "./table.js" */

const TABS = /** @type {const} */ (["log", "chat", "piles"]);

export class Journal {
  /** @type {typeof TABS[number]} */
  #tab = "log";
  #log = new Log();
  #tabs = h("div.tabs", { role: "tablist" });
  #messageLines = h("div");
  #said = scroller(this.#messageLines);
  #form = h("form.row.say", {
    onsubmit: (/** @type {SubmitEvent} */ event) => void this.#say(event),
  });
  #piles = h("div.stack.piles", { tabindex: 0 });
  #panels = { log: this.#log.element, chat: [this.#said, this.#form], piles: this.#piles };

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.read = this.#messages().length;
    this.waiting = table.view.status === "lobby";
    if (this.waiting) this.#tab = "chat";
    this.panels = TABS.map((tab) => {
      const props = { role: "tabpanel", id: `panel-${tab}`, "aria-labelledby": `tab-${tab}` };
      return h("div.panel", props, this.#panels[tab]);
    });
    this.element = h("div.journal", null, this.#tabs, this.panels);
  }

  draw() {
    const { game, playback, view } = this.table;
    const messages = this.#messages();
    if (this.waiting && view.status !== "lobby") {
      this.waiting = false;
      if (!this.#form.contains(document.activeElement)) this.#tab = "log";
    }
    if (this.#tab === "chat") this.read = messages.length;
    TABS.forEach((tab, index) => (this.panels[index].hidden = tab !== this.#tab));
    update(
      this.#tabs,
      TABS.map((tab) => this.#tabButton(tab, messages.length - this.read)),
    );
    this.#log.element.setAttribute("aria-label", t("tab.log"));
    this.#log.draw(game.events.slice(0, playback.shown), view);
    this.#drawChat(messages);
    update(
      this.#piles,
      pile("infection_discard", view.infection_discard),
      pile("player_discard", view.player_discard),
    );
  }

  #messages() {
    return this.table.game.events.filter(({ type }) => type === "chat_said");
  }

  /** @param {typeof TABS[number]} tab @param {number} unread */
  #tabButton(tab, unread) {
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key }) => {
      const step = { ArrowRight: 1, ArrowLeft: TABS.length - 1 }[key];
      if (step) this.#open(TABS[(TABS.indexOf(tab) + step) % TABS.length]);
    };
    const chosen = tab === this.#tab;
    const badge = tab === "chat" && unread > 0 && h("span.badge", null, unread);
    return button(`tab-${tab}`, () => this.#open(tab), [t(`tab.${tab}`), badge], {
      role: "tab",
      id: `tab-${tab}`,
      "aria-selected": chosen,
      "aria-controls": `panel-${tab}`,
      tabindex: chosen ? 0 : -1,
      onkeydown,
    });
  }

  /** @param {typeof TABS[number]} tab */
  #open(tab) {
    this.#tab = tab;
    this.draw();
    document.getElementById(`tab-${tab}`)?.focus();
  }

  /** @param {import("../types.js").GameEvent[]} messages */
  #drawChat(messages) {
    const { game } = this.table;
    const pen = penFor(game.latest);
    const lines = messages.map(({ seat, text }) =>
      h(
        "p.message",
        null,
        seat === null ? h("b", null, t("host")) : pen.seat(seat),
        h("bdi", null, text),
      ),
    );
    this.#said.setAttribute("aria-label", t("tab.chat"));
    update(this.#messageLines, lines.length ? lines : h("p.muted", null, t("no_chat")));
    const disabled = isOver(game.latest) || !(game.token() ?? game.hostToken);
    const label = t(disabled ? "chat_closed" : "say");
    update(
      this.#form,
      h("input.grow", {
        name: "text",
        autocomplete: "off",
        placeholder: label,
        "aria-label": label,
        disabled,
      }),
      h("button.square", { "aria-label": t("send"), disabled }, icon("send")),
    );
  }

  /** @param {SubmitEvent} event */
  async #say(event) {
    event.preventDefault();
    const { game, playback } = this.table;
    const field = /** @type {HTMLInputElement} */ (this.#form.querySelector("input"));
    const text = field.value.trim();
    if (!text) return;
    field.value = "";
    const token = game.token() ?? game.hostToken;
    if (!(await attempt(() => game.change("POST", "/chat", { text }, token)))) field.value ||= text;
    this.draw();
    await playback.run();
  }
}

/** Newest first. @param {string} name @param {string[]} cards */
function pile(name, cards) {
  const chips = cards.length ? [...cards].reverse().map(chip) : h("small", null, t("no_cards"));
  return h(
    "section",
    null,
    h("h3", null, t(name), " ", h("small", null, cards.length)),
    h("div.chips", null, chips),
  );
}
