/** A game's page: it wires the connection, the playback and the parts of the table together. */

import { callFor } from "../lib/attention.js";
import { h, update } from "../lib/dom.js";
import { brand } from "../lib/forms.js";
import { botsFor, offeredBots } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { keepInHistory, keysOf } from "../lib/memory.js";
import { attempt } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { button, closeButton } from "../table/buttons.js";
import { Connection } from "../table/connection.js";
import { dock } from "../table/dock.js";
import { Focus } from "../table/focus.js";
import { inForce } from "../table/in-force.js";
import { Journal } from "../table/journal.js";
import { carriedToken, takeCarriedSeat } from "../table/links.js";
import { Playback } from "../table/playback.js";
import { openOffer } from "../table/rematch.js";
import { Replay } from "../table/replay.js";
import { seating } from "../table/seating.js";
import "../table/sets.js";
import { settings } from "../table/settings.js";
import { Stage } from "../table/stage.js";
import { Table } from "../table/table.js";
import { help } from "../table/teaching/help.js";
import { Lesson } from "../table/teaching/lesson.js";
import { loadScript } from "../table/teaching/script.js";
import { Tips } from "../table/teaching/tips.js";
import { team } from "../table/team.js";
import { tracks } from "../table/tracks.js";
import { company } from "./lobby/game-line.js";
import { tournamentPath } from "./tournaments/summary.js";

/** @import { Bot } from "../types.js" */

/** By the phrase that is their title. */
const DIALOGS = { help, seats: seating, settings };
/** @typedef {keyof typeof DIALOGS} Topic */

/** @param {Element} root @param {string} id */
export async function showGame(root, id) {
  addEventListener("hashchange", () => carriedToken() && location.reload());
  await takeCarriedSeat(id);
  await show(root, new Connection(id));
}

/** @param {Element} root @param {string} tournament @param {string} number */
export function showReplay(root, tournament, number) {
  const path = `${tournamentPath(tournament)}/games/${encodeURIComponent(number)}`;
  return show(root, new Connection(`${tournament}/${number}`, path));
}

/** @param {Element} root @param {Connection} game */
async function show(root, game) {
  const isLesson = "lesson" in keysOf(game.id);
  const [bots, script] = await Promise.all([offeredBots(), isLesson && loadScript(), game.open()]);
  keepInHistory({ opened: true });
  new GamePage(root, game, botsFor(bots, game.latest), script);
}

class GamePage {
  #bar = h("header.bar");
  #inForce = h("div.in-force", { role: "group" });
  #coach = h("section.coach");
  #dock = h("section.dock");
  #team = h("section.team", { tabindex: 0 });
  #dialog = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-labelledby": "dialog-title" }));
  /** @type {Topic} */
  #topic = "settings";
  /** @type {Replay | undefined} */
  #replay;
  #drawQueued = false;

  /** @param {Element} root @param {Connection} game @param {Bot[]} bots
   * @param {import("../table/teaching/script.js").Script | false} script the guided game's */
  constructor(root, game, bots, script) {
    const redraw = () => this.#queueDraw();
    const playback = new Playback(game, {
      onChange: redraw,
      onBeat: (event) => this.stage.announce(event),
    });
    this.table = new Table(game, playback, bots, redraw);
    if (script) this.table.lesson = new Lesson(this.table, script);
    this.tips = new Tips(this.table);
    this.stage = new Stage(this.table);
    this.journal = new Journal(this.table);
    this.focus = new Focus(this.table, this.stage.map);
    const side = h("aside.side", null, this.#team, this.journal.element);
    const board = h("div.board", null, this.#inForce, this.stage.element, this.#coach);
    this.element = h("div.table", null, this.#bar, h("main", null, board, this.#dock), side);
    root.replaceChildren(this.element, this.#dialog);
    game.onNews = () => void playback.run();
    addEventListener("language", () => {
      redraw();
      void attempt(() => game.reword()).then(game.onNews);
    });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.table.cancel());
    // The second half of a double click on the dialog's opener lands beside the dialog.
    this.#dialog.onclick = ({ target, detail }) => {
      if (target === this.#dialog && detail < 2) this.#dialog.close();
    };
    this.#dialog.onchange = redraw;
    this.#dialog.onclose = () => {
      if (!this.#dialog.open) update(this.#dialog);
      this.table.choose({ seatChange: null });
    };
    setInterval(() => (game.latest.deadline || game.botIsSlow) && redraw(), 1000);
    void playback.run();
  }

  #queueDraw() {
    if (this.#drawQueued) return;
    this.#drawQueued = true;
    queueMicrotask(() => {
      this.table.tidy();
      this.#drawQueued = false;
      this.focus.keptThrough(() => this.#draw());
    });
  }

  #draw() {
    const { table, stage } = this;
    const { view, playback, deciding } = table;
    const waiting = view.status === "lobby";
    if (playback.ended) this.#replay ??= new Replay(table);
    const replay = table.chores.waiting ? undefined : this.#replay;
    this.#callReader();
    this.element.dataset.state = playback.ended ? "over" : deciding ? "deciding" : view.status;
    this.element.dataset.version = `${view.version}`;
    this.element.setAttribute("aria-busy", `${table.busy}`);
    this.#dock.setAttribute("aria-label", t("your_move"));
    this.#team.setAttribute("aria-label", t("team"));
    this.#dock.hidden = waiting;
    this.#team.hidden = waiting;
    this.element.classList.toggle("real", table.game.isReal);
    stage.map.element.inert = waiting;
    update(this.#bar, this.#barContent());
    update(this.#dock, !waiting && (replay?.dock() ?? dock(table, () => this.#open("seats"))));
    this.#inForce.setAttribute("aria-label", t("in_force"));
    update(this.#inForce, inForce(table));
    update(this.#team, team(table));
    update(stage.overlay, waiting ? this.#waitingRoom() : this.#replay?.banner());
    update(this.#coach, table.lesson?.step ? table.lesson.content() : this.tips.content());
    stage.draw();
    table.lesson?.point();
    this.journal.draw();
    update(stage.corner, this.journal.teaser());
    if (this.#dialog.open) this.#drawDialog();
  }

  #callReader() {
    const { game, deciding } = this.table;
    const offer = openOffer(game);
    if (offer) callFor([{ id: game.id, title: t("rematch"), body: offer.text }]);
    else
      callFor(deciding ? [{ id: game.id, title: t("calling"), body: company(game.latest) }] : []);
  }

  #barContent() {
    const { view, game } = this.table;
    /** @param {Topic} topic @param {string} symbol */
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
        opener("help", "help"),
        opener("seats", "person"),
        opener("settings", "settings"),
      ),
      !game.online && h("p.offline", { role: "alert" }, t("offline")),
    ];
  }

  #waitingRoom() {
    const heading = [
      h("h2", { tabindex: -1 }, t("waiting_room")),
      h("p.muted", null, t("waiting_room_note")),
    ];
    return h("section.sheet.stack.waiting-room", null, heading, seating(this.table));
  }

  /** @param {Topic} topic */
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
      h("h2.grow", { id: "dialog-title", tabindex: -1 }, t(this.#topic)),
      closeButton(close),
    );
    const content = DIALOGS[this.#topic](this.table, close);
    update(
      this.#dialog,
      h(`div.stack.topic-${this.#topic}`, { "data-key": this.#topic }, heading, content),
    );
  }
}
