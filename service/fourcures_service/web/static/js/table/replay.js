/** After the game: its result, a slider through its moves, its record, and playing on. */

import { goTo } from "../lib/aim.js";
import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { asCreator, botSeconds, gamePage, gamePath, host, sit } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { keepInHistory } from "../lib/memory.js";
import { attempt } from "../lib/notices.js";
import { rooted } from "../lib/root.js";
import { t } from "../lib/words.js";
import { button } from "./buttons.js";
import { replayStops } from "./pacing.js";
import { SLOTS } from "./refinements.js";
import { grey } from "./refusals.js";
import { openOffer, rematchControl } from "./rematch.js";
import { Review } from "./review/review.js";

/** @import { FieldEvent } from "../lib/forms.js" */
/** @import { View } from "../types.js" */
/** @import { Table } from "./table.js" */

/** While the slider is dragged, the service is asked at most this often. */
const SEEK_MS = 120;

/** @param {View} view */
function outcome(view) {
  const { status, loss, turn, diseases, outbreaks } = view;
  const cures = Object.values(diseases).filter((state) => state !== "active").length;
  /** @type {import("./refinements.js").Result} */
  const usual = {
    tone: status,
    title: t(`result.${status}`),
    cause: status === "won" ? t("won_how") : loss && t(`loss.${loss}`),
    figures: t("result_figures", { turn, cures, outbreaks }),
  };
  return SLOTS.result.reduce((result, reword) => reword(result, view), usual);
}

export class Replay {
  /** Where the slider was put, until the view from there arrives. @type {number | null} */
  #wanted = null;
  #seekTimer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.stops = replayStops(table.game.events);
    this.review = new Review(table, this.stops, (place) => this.#go(place));
    if (history.state?.place !== undefined) this.#go(history.state.place);
  }

  /** Chat and a rematch may follow it. */
  get #end() {
    return this.stops[this.stops.length - 1].version;
  }

  get #place() {
    const shown = Math.min(this.table.playback.shown, this.#end);
    return this.#wanted ?? this.stops.findIndex(({ version }) => version >= shown);
  }

  /** The result, over the map while the last position is on show. */
  banner() {
    const { game, playback } = this.table;
    if (playback.shown < this.#end) return null;
    const { tone, title, cause } = outcome(game.latest);
    return h(`div.result.${tone}`, { "aria-hidden": true }, h("b", null, title), cause);
  }

  dock() {
    const { game, view } = this.table;
    const { title, cause, figures } = outcome(game.latest);
    const { version } = this.stops[this.#place];
    const rematch = rematchControl(game);
    const canPlayOn =
      view.turn > 0 && (this.#place < this.stops.length - 1 || view.status === "abandoned");
    /** @param {string} key @param {string} label @param {boolean} reshuffle */
    const fork = (key, label, reshuffle) =>
      button(key, () => attempt(() => this.#playOn(version, reshuffle)), [icon("fork"), label], {
        disabled: !canPlayOn,
        title: t(reshuffle ? "try_again.note" : "play_on.note"),
        ...(canPlayOn && reshuffle && view.reveal && grey(() => t("try_again.not_now"))),
      });
    const undo = () => attempt(() => this.#undoTheEnd());
    return [
      h(
        "div.prompt",
        { role: "status" },
        h(
          "div.grow",
          null,
          h("h2", { tabindex: -1 }, h("b", null, title), cause && [" · ", cause]),
          h("p.muted", null, figures),
          openOffer(game) && h("p", null, h("b", null, h("bdi", null, openOffer(game)?.text))),
        ),
      ),
      this.#slider(),
      h(
        "div.row",
        { "data-key": "afterwards" },
        rematch,
        h(
          "a.button",
          { href: rooted("/"), class: !rematch && "primary" },
          icon("plus"),
          t("new_game"),
        ),
        this.review.control(),
        view.can_undo && game.anyToken && button("undo", undo, [icon("undo"), t("undo")]),
        this.review.isShown && fork("again", t("try_again"), true),
        fork("fork", t("play_on"), false),
        button("download", () => attempt(() => this.#download()), [
          icon("download"),
          t("download"),
        ]),
        !canPlayOn && view.turn > 0 && h("small", null, t("play_on_help")),
      ),
      this.review.account(this.#place),
    ];
  }

  #slider() {
    const { playback, view } = this.table;
    const [place, last] = [this.#place, this.stops.length - 1];
    const running = !playback.paused && playback.shown < this.#end;
    const where = t("replay_place", { turn: view.turn, move: this.stops[place].move });
    /** @param {string} key @param {string} symbol @param {() => unknown} act @param {string} [label] */
    const control = (key, symbol, act, label = key) =>
      button(key, act, icon(symbol), { class: "square", "aria-label": t(label) });
    return h(
      "div.row.slider",
      { "data-key": "slider" },
      running
        ? control("autoplay", "pause", () => this.#go(place), "pause")
        : control("autoplay", "play", () => attempt(() => this.#autoplay())),
      control("back", "left", () => this.#go(Math.max(0, place - 1))),
      control("forward", "right", () => this.#go(Math.min(last, place + 1))),
      h(
        "div.grow.track",
        null,
        this.review.chart(place),
        h("input", {
          "data-key": "place",
          type: "range",
          min: 0,
          max: last,
          value: place,
          "aria-label": t("replay"),
          "aria-valuetext": where,
          oninput: (/** @type {FieldEvent} */ event) => this.#go(Number(event.target.value)),
        }),
      ),
      h("small", null, where),
    );
  }

  /** @param {number} place */
  #go(place) {
    this.#wanted = place;
    this.table.playback.paused = true;
    this.table.redraw();
    this.#seekTimer ||= setTimeout(async () => {
      const sought = this.#place;
      this.#seekTimer = 0;
      keepInHistory({ place: sought });
      await attempt(() => this.table.playback.seek(this.stops[sought].version));
      if (this.#wanted === sought) this.#wanted = null;
      this.table.redraw();
    }, SEEK_MS);
  }

  async #autoplay() {
    const { playback } = this.table;
    if (this.#place === this.stops.length - 1) await playback.seek(this.stops[0].version);
    playback.paused = false;
    void playback.run();
  }

  /** One keeps one's seat, and other people's are open. With no seat, one takes every person's,
   * or among bots alone the active one. The other bots stay bots.
   * @param {number} version @param {boolean} reshuffle */
  async #playOn(version, reshuffle) {
    const { game, bots } = this.table;
    // The record may count talk among its moves.
    const { moves: move, active } = await game.viewAt(version);
    const people = game.latest.seats.flatMap(({ bot }, seat) => (bot ? [] : seat));
    const own = [game.seats, people].find(({ length }) => length) ?? [active];
    const seats = game.latest.seats.map(({ bot }, seat) => {
      if (!bot || own.includes(seat)) return {};
      return { bot: (bots.find(({ name }) => name === bot) ?? bots[0]).name };
    });
    // A tournament's game is no hosted one, until a copy of it is.
    const copy = !game.isHosted && (await asCreator("POST", "/v1/records", await game.record()));
    const fork = await host(`${copy ? gamePath(copy.id) : game.path}/forks`, {
      move,
      seats,
      reshuffle,
      bot_seconds: botSeconds(reshuffle ? "seeded" : game.latest.options.draws),
    });
    for (const seat of own) {
      await sit(fork, seat, own.length > 1 ? { name: game.latest.seats[seat].name ?? "" } : {});
    }
    await goTo(gamePage(fork.id));
  }

  /** With real cards, the last may have been named wrongly. */
  async #undoTheEnd() {
    const { game } = this.table;
    await request("POST", `${game.path}/undo`, { token: game.anyToken });
    history.replaceState(null, "");
    location.reload();
  }

  async #download() {
    const { game } = this.table;
    const record = JSON.stringify(await game.record());
    const href = URL.createObjectURL(new Blob([record, "\n"], { type: "application/json" }));
    const name = game.id.split("/").map((part) => part.slice(0, 8));
    h("a", { href, download: `fourcures-${name.join("-")}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
