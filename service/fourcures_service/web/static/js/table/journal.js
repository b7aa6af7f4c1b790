/** The tabs beside the map: the log, the chat and the two discard piles. */

import { h, update } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { button, closeButton } from "./buttons.js";
import { Chat } from "./chat.js";
import { Log } from "./log.js";
import { Piles } from "./piles.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./table.js" */
/** @typedef {{content: Child, draw: (table: Table) => void}} Panel */

/** Further tabs, for the games that have them. @type {Record<string, (table: Table) => Panel | false>} */
export const MORE_PANELS = {};

/** So much of a new message is shown over a phone's map. */
const TEASER_LENGTH = 30;

export class Journal {
  #tab = "log";
  #tabs = h("div.tabs", { role: "tablist" });
  /** On a phone the journal lies below the fold. */
  #inSight = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.chat = new Chat(table);
    /** By tab, whose label is the phrase `tab.NAME`. @type {Record<string, Panel>} */
    this.panels = { log: new Log(), chat: this.chat, piles: new Piles() };
    for (const [tab, make] of Object.entries(MORE_PANELS)) {
      const panel = make(table);
      if (panel) this.panels[tab] = panel;
    }
    this.read = this.chat.news.length;
    this.waiting = table.view.status === "lobby";
    if (this.waiting) this.#tab = "chat";
    this.frames = Object.entries(this.panels).map(([tab, { content }]) => {
      const props = { role: "tabpanel", id: `panel-${tab}`, "aria-labelledby": `tab-${tab}` };
      return h("div.panel", props, content);
    });
    this.element = h("div.journal", null, this.#tabs, this.frames);
    /** @param {IntersectionObserverEntry[]} entries */
    const onSight = (entries) => {
      this.#inSight = entries[entries.length - 1].intersectionRatio >= 0.5;
      table.redraw();
    };
    new IntersectionObserver(onSight, { threshold: 0.5 }).observe(this.element);
  }

  draw() {
    const { table } = this;
    if (this.waiting && table.view.status !== "lobby") {
      this.waiting = false;
      if (!document.activeElement?.closest(".say")) this.#tab = "log";
    }
    const said = this.chat.news.length;
    if (this.#tab === "chat" && this.#inSight) this.read = said;
    for (const frame of this.frames) frame.hidden = frame.id !== `panel-${this.#tab}`;
    const tabs = Object.keys(this.panels).map((tab) => this.#tabButton(tab, said - this.read));
    update(this.#tabs, tabs);
    for (const panel of Object.values(this.panels)) panel.draw(table);
  }

  /** The latest unread message, while the journal is out of sight. It leads to the chat. */
  teaser() {
    const unread = this.chat.news.slice(this.read);
    if (this.#inSight || !unread.length) return null;
    const { speaker, words: said } = unread[unread.length - 1];
    const letters = [...(said.textContent ?? "")];
    const brief = letters.slice(0, TEASER_LENGTH).join("") + (letters[TEASER_LENGTH] ? "…" : "");
    const open = () => {
      this.#open("chat");
      this.element.scrollIntoView({ block: "end" });
    };
    const dismiss = () => {
      this.read += unread.length;
      this.table.redraw();
    };
    const words = h("span", null, speaker, " ", h("bdi", null, brief));
    return h(
      "div.teaser",
      null,
      button("unread", open, [icon("chat"), words, h("span.badge", null, unread.length)], {
        class: "quiet",
      }),
      closeButton(dismiss, "dismiss"),
    );
  }

  /** @param {string} tab @param {number} unread */
  #tabButton(tab, unread) {
    const tabs = Object.keys(this.panels);
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key }) => {
      const step = { ArrowRight: 1, ArrowLeft: tabs.length - 1 }[key];
      if (step) this.#open(tabs[(tabs.indexOf(tab) + step) % tabs.length]);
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

  /** @param {string} tab */
  #open(tab) {
    this.#tab = tab;
    this.draw();
    document.getElementById(`tab-${tab}`)?.focus();
  }
}
