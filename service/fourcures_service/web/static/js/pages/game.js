/** A game's page: it wires the connection, the playback and the parts of the table together. */

import { h, update } from "../lib/dom.js";
import { brand } from "../lib/forms.js";
import { offeredBots } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { button } from "../table/buttons.js";
import { Connection } from "../table/connection.js";
import { dock } from "../table/dock.js";
import { Journal } from "../table/journal.js";
import { Playback } from "../table/playback.js";
import { Replay } from "../table/replay.js";
import { seating } from "../table/seating.js";
import { settings } from "../table/settings.js";
import { Stage } from "../table/stage.js";
import { Table } from "../table/table.js";
import { team } from "../table/team.js";
import { tracks } from "../table/tracks.js";

/** @import { Bot } from "../types.js" */

/** @param {Element} root @param {string} id */
export async function showGame(root, id) {
  const game = new Connection(id, () => {});
  const [bots] = await Promise.all([offeredBots(), game.open()]);
  new GamePage(root, game, bots);
}

class GamePage {
  #bar = h("header.bar");
  #dock = h("section.dock");
  #team = h("section.team", { tabindex: 0 });
  #dialog = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-labelledby": "dialog-title" }));
  /** @type {"seats" | "settings"} */
  #topic = "settings";
  /** @type {Replay | undefined} */
  #replay;
  #drawQueued = false;

  /** @param {Element} root @param {Connection} game @param {Bot[]} bots */
  constructor(root, game, bots) {
    const redraw = () => this.#queueDraw();
    const playback = new Playback(game, {
      onChange: redraw,
      onBeat: (event) => this.stage.announce(event),
    });
    this.table = new Table(game, playback, bots, redraw);
    this.stage = new Stage(this.table);
    this.journal = new Journal(this.table);
    const side = h("aside.side", null, this.#team, this.journal.element);
    this.element = h(
      "div.table",
      null,
      this.#bar,
      h("main", null, this.stage.element, this.#dock),
      side,
    );
    root.replaceChildren(this.element, this.#dialog);
    game.onNews = () => void playback.run();
    addEventListener("language", redraw);
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape")
        this.table.choose({ city: null, pick: null, asking: false, hint: null });
    });
    this.#dialog.addEventListener(
      "click",
      ({ target }) => target === this.#dialog && this.#dialog.close(),
    );
    setInterval(() => (game.latest.deadline || game.botIsSlow) && redraw(), 1000);
    void playback.run();
  }

  #queueDraw() {
    if (this.#drawQueued) return;
    this.#drawQueued = true;
    queueMicrotask(() => {
      this.table.tidy();
      this.#drawQueued = false;
      this.#draw();
    });
  }

  #draw() {
    const { table, stage } = this;
    const { view, playback, deciding } = table;
    const focused = this.#dock.contains(document.activeElement) ? document.activeElement : null;
    const waiting = view.status === "lobby";
    if (playback.ended) this.#replay ??= new Replay(table);
    document.title = deciding ? `● ${t("your_move")} · Four Cures` : "Four Cures";
    this.element.dataset.state = playback.ended ? "over" : deciding ? "deciding" : view.status;
    this.element.dataset.version = `${view.version}`;
    this.element.setAttribute("aria-busy", `${table.busy}`);
    this.#dock.setAttribute("aria-label", t("your_move"));
    this.#team.setAttribute("aria-label", t("team"));
    this.#dock.hidden = waiting;
    this.#team.hidden = !view.turn;
    stage.map.element.inert = waiting;
    update(this.#bar, this.#barContent());
    update(
      this.#dock,
      !waiting && (this.#replay?.dock() ?? dock(table, () => this.#open("seats"))),
    );
    update(this.#team, team(table));
    update(stage.overlay, waiting ? this.#waitingRoom() : this.#replay?.banner());
    stage.draw();
    this.journal.draw();
    if (this.#dialog.open) this.#drawDialog();
    if (focused) this.#keepFocus(focused);
  }

  /** A control that has gone hands the keyboard's focus to its double, or to the prompt.
   * @param {Element} was */
  #keepFocus(was) {
    const now = document.activeElement;
    if (now !== document.body && !now?.matches(":disabled")) return;
    const double = this.#dock.querySelector(`[data-key="${was.getAttribute("data-key")}"]:enabled`);
    const heir = double ?? this.#dock.querySelector("h2");
    /** @type {HTMLElement | null} */ (heir)?.focus({ preventScroll: true });
  }

  #barContent() {
    const { view, game } = this.table;
    /** @param {"seats" | "settings"} topic @param {string} symbol */
    const opener = (topic, symbol) =>
      button(topic, () => this.#open(topic), [icon(symbol), h("span.label", null, t(topic))], {
        class: "quiet",
        title: t(topic),
      });
    return [
      h("h1", null, brand()),
      tracks(view),
      h(
        "div.row.menu",
        { "data-key": "menu" },
        opener("seats", "person"),
        opener("settings", "settings"),
      ),
      !game.online && h("p.offline", { role: "alert" }, t("offline")),
    ];
  }

  #waitingRoom() {
    const heading = [h("h2", null, t("waiting_room")), h("p.muted", null, t("waiting_room_note"))];
    return h("section.sheet.stack.waiting-room", null, heading, seating(this.table));
  }

  /** @param {"seats" | "settings"} topic */
  #open(topic) {
    this.#topic = topic;
    this.#drawDialog();
    this.#dialog.showModal();
  }

  #drawDialog() {
    const close = () => this.#dialog.close();
    const heading = h(
      "div.row",
      null,
      h("h2.grow", { id: "dialog-title" }, t(this.#topic)),
      button("close", close, icon("close"), { class: "quiet square", "aria-label": t("close") }),
    );
    const content = { seats: seating, settings }[this.#topic](this.table, close);
    update(this.#dialog, h("div.stack", { "data-key": this.#topic }, heading, content));
  }
}
