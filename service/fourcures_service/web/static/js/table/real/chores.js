/** At a real table: what the people have yet to do on their board, after a card or a bot's moves. */

import { h } from "../../lib/dom.js";
import { awaitsBot } from "../../lib/games.js";
import { icon } from "../../lib/icons.js";
import { keepKeys, keysOf } from "../../lib/memory.js";
import { comma, t, template } from "../../lib/words.js";
import { button } from "../buttons.js";
import { cubeChips } from "../cards.js";
import { history, positionOf } from "../history.js";
import { explanationOf, toneOf } from "../log.js";
import { penFor, phrase } from "../naming.js";
import { sentence } from "../narration.js";
import { shows } from "../pacing.js";
import { reasonForTurn } from "../talk/lines.js";

/** @import { GameEvent, View } from "../../types.js" */
/** @import { Prompt } from "../questions.js" */
/** @import { Table } from "../table.js" */

/** These move nothing: the prompt says them, or the people have just done them. */
const UNLISTED = /turn_started|^infection_card_drawn|^consent_declined|^game_(won|lost)/;
/** What follows from these is not the doing of the seat that sends them. */
const ANSWERS = ["reveal", "pass", "accept", "decline"];

/** @param {GameEvent} event @param {number} index @param {GameEvent[]} events */
function isChore(event, index, events) {
  const { type, parts } = event;
  // Such a move, a Forecast for one, has no other event until its cards are named.
  const isSuspended = isOwnMove(event) && events[index + 1]?.type === "card_awaited";
  if (isSuspended || type === "deal_begun") return true;
  const told = shows(event) || type === "card_named" || type === "move_made";
  return told && !!parts && !UNLISTED.test(type);
}

export class Chores {
  #state = "";
  /** @type {{events: GameEvent[], undone: boolean, botMove?: GameEvent}} */
  #list = { events: [], undone: false };

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    /** The version up to which the board is as the page has it. */
    this.done = keysOf(table.game.id).done ?? 0;
  }

  get list() {
    const { game, playback } = this.table;
    const state = `${playback.view.version} ${this.done} ${game.reading}`;
    if (state !== this.#state && game.isReal) this.#list = this.#read();
    this.#state = state;
    return this.#list;
  }

  /** Whether a bot's steps wait for "Done". */
  get waiting() {
    const { game, playback } = this.table;
    const atEnd = playback.view.version === game.latest.version;
    const isAtTable = playback.ended ? atEnd && game.seats.length > 0 : !!game.anyToken;
    return !!this.list.botMove && isAtTable;
  }

  /** @param {number} version */
  doneUpTo(version) {
    const { game } = this.table;
    if (game.isReal) keepKeys(game.id, { done: (this.done = version) });
  }

  /** On the map. @returns {import("../../map/route.js").Step[]} */
  get route() {
    const { events, undone } = this.list;
    if (undone || (this.table.playback.ended && !this.waiting)) return [];
    return events.map(({ to, origin, city, card, count }) => ({
      from: origin,
      city: to ?? city ?? (count ? card : null) ?? null,
    }));
  }

  content() {
    const { events, undone } = this.list;
    const lines = events.map((event) =>
      h("li", { class: toneOf(event) }, words(this.table.view, event), explanationOf(event)),
    );
    const props = { "data-key": "chores", class: undone && "undone", "aria-live": "polite" };
    return (
      lines.length > 0 &&
      h(
        "section.chores",
        props,
        h("h3", null, t(undone ? "chores.undone" : "chores")),
        h("ol", null, lines),
      )
    );
  }

  /** @returns {Prompt} */
  prompt() {
    const { table } = this;
    const { seat, command, version } = /** @type {GameEvent} */ (this.list.botMove);
    const thinks = !table.playback.current || awaitsBot(table.view);
    const done = () => {
      this.doneUpTo(table.view.version);
      table.redraw();
    };
    return {
      title: phrase(table.view, "chores.bot", { seat }),
      note: command.type !== "discard" && reasonForTurn(table, seat, version),
      controls: button("done", done, [icon("check"), t(thinks ? "thinking" : "chores.done")], {
        class: "primary",
        disabled: thinks,
      }),
    };
  }

  #read() {
    const { game, view } = this.table;
    const all = game.events.slice(0, view.version);
    const { undone } = history(all);
    if (all[positionOf(all) - 1]?.type === "action_undone") {
      const before = history(all.slice(0, all.findLastIndex(isMoveMade) + 1)).undone;
      const taken = all.filter(({ version }) => undone.has(version) && !before.has(version));
      return { events: taken.filter(isChore), undone: true };
    }
    // Whoever names a card has done all before it, even on another phone.
    const named = all.findLastIndex(({ command }) => command?.type === "reveal");
    const since = all
      .slice(Math.max(this.done, named, lengthOfPosition(all)))
      .filter((e) => !undone.has(e.version));
    const byBots = since.filter((event) => isOwnMove(event) && view.seats[event.seat].bot);
    const events = since.filter(isChore);
    // A request alone leaves nothing to do.
    const hasSteps = events.some(({ version }) => version >= byBots[0]?.version);
    // The reason for a turn's steps comes before the first of them.
    const turn = since.findLast(({ type }) => type === "turn_started")?.version ?? 0;
    const own = byBots.filter(({ seat }) => seat === byBots.at(-1)?.seat);
    const first = own.find(({ version }) => version > turn) ?? own[0];
    return { events, undone: false, botMove: hasSteps ? first : undefined };
  }
}

/** @param {GameEvent} event */
const isMoveMade = ({ type }) => type === "move_made";

/** How many events only lay out a position, which is on the board already. @param {GameEvent[]} events */
function lengthOfPosition(events) {
  const end = events.findIndex((event) => isMoveMade(event) || event.type === "deal_begun");
  return end < 0 ? events.length : end;
}

/** @param {GameEvent} event */
const isOwnMove = (event) => isMoveMade(event) && !ANSWERS.includes(event.command.type);

/** An instruction, if the catalog has `chore.TYPE`, or else the log's sentence.
 * @param {View} view @param {GameEvent} event */
function words(view, event) {
  const pen = penFor(view);
  const { type, color, count } = event;
  if (isMoveMade(event) && !event.parts)
    return [pen.seat(event.seat), " · ", pen.command(event.command)];
  if (!template("table", `chore.${type}`) || event.city === null) return sentence(event, pen);
  const seats = view.seats.map((_, seat) => [seat ? comma() : "", pen.seat(seat)]);
  const more = { cubes: cubeChips({ [color]: count ?? 0 })[0], seats: h("span", null, seats) };
  return phrase(view, `chore.${type}`, { ...event, ...more });
}
