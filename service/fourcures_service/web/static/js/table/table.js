/** A person's place at a game: what is on show, what they are choosing, and what a click does. */

import { request } from "../lib/api.js";
import { isEventCard } from "../lib/catalogue.js";
import { attempt } from "../lib/notices.js";
import { language } from "../lib/words.js";
import { isCity } from "../map/board.js";
import { DryRuns } from "./dry-runs.js";
import { positionOf } from "./history.js";
import { Journey } from "./journey.js";
import { seatName } from "./naming.js";
import { answersOnMap, matching, needsConfirming, openQuestion } from "./picking.js";
import { Chores } from "./real/chores.js";
import { COMMANDS } from "./refinements.js";
import { tell, whyNot } from "./refusals.js";
import { endsTurn, mayRate } from "./study/rating.js";
import { withCard } from "./talk/signalling.js";
import { mayTalk } from "./talk/voice.js";

/** @import { Bot, Command, Hint, Pick } from "../types.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Playback } from "./playback.js" */

/**
 * @typedef {object} Choice A move in the making.
 * @property {string | null} city the city whose ways are shown
 * @property {number | null} pawn whose ways they are, if not one's own
 * @property {Pick | null} pick
 * @property {boolean} asking whether teammates' events are listed
 * @property {string[]} cards those chosen for a cure
 * @property {any[]} items those pointed at so far, for a command that takes a list
 * @property {string[] | null} order of the forecast
 * @property {import("./talk/signalling.js").Pointing | null} signal what a signal is to be about
 * @property {Hint | "thinking" | null} hint
 * @property {number} plan which of the hint's is on show
 * @property {Command | null} rated the turn's last move, held back while the hint judges the turn
 * @property {string | null} suit of the real card that is being named
 * @property {string} letters likewise
 * @property {import("./seating.js").SeatChange | null} seatChange one that is still to be confirmed
 */

/** @type {Choice} */
const NOTHING = {
  city: null,
  pawn: null,
  pick: null,
  asking: false,
  cards: [],
  items: [],
  order: null,
  signal: null,
  hint: null,
  plan: 0,
  rated: null,
  suit: null,
  letters: "",
  seatChange: null,
};

/** How many plans a hint ranks. */
const PLANS = 3;

export class Table {
  choice = NOTHING;
  busy = false;
  /** How many requests this person has made. */
  acts = 0;
  /** Whether each turn is rated before its last move is played. */
  rates = false;
  /** What the choice is about. */
  #position = "";
  #turn = 0;
  /** @type {Journey | null} */
  #journey = null;
  /** @type {import("./teaching/lesson.js").Lesson | undefined} */
  lesson;

  /** @param {Connection} game @param {Playback} playback @param {Bot[]} bots @param {() => void} redraw */
  constructor(game, playback, bots, redraw) {
    this.game = game;
    this.playback = playback;
    this.bots = bots;
    this.redraw = redraw;
    this.dryRuns = new DryRuns(game, redraw);
    this.chores = new Chores(this);
  }

  get view() {
    return this.playback.view;
  }

  /** While earlier events are still being shown, only one's own event cards can be reached for. */
  get legal() {
    if (this.playback.ended || this.view.reveal || this.chores.waiting) return [];
    if (this.playback.current) return this.view.legal;
    return this.game.latest.legal.filter((c) => isEventCard(c.type) && !("holder" in c));
  }

  /** Whether the game waits for this person. */
  get deciding() {
    const { you, waiting_for, seats } = this.view;
    const waited = this.awaited || (you !== null && waiting_for.includes(you) && !seats[you].bot);
    return !!waited && this.playback.current && !this.playback.ended && !this.chores.waiting;
  }

  /** The real card that is to be named, which anybody at the table may do. */
  get awaited() {
    const { game, playback, chores, view } = this;
    return (game.anyToken && !playback.ended && !chores.waiting && view.reveal) || null;
  }

  /** The commands that the pick leaves. */
  get candidates() {
    return this.choice.pick ? matching(this.legal, this.choice.pick) : [];
  }

  /** Whatever is particular to the command being picked. */
  get refinement() {
    return COMMANDS[`${this.choice.pick?.type}`] ?? {};
  }

  get question() {
    return this.refinement.prompt ? null : openQuestion(this.candidates);
  }

  /** @param {Partial<Choice>} changes */
  choose(changes) {
    this.choice = { ...this.choice, ...changes };
    this.playback.hurried = this.choice.pick !== null;
    this.redraw();
  }

  /** Puts down whatever was being chosen. */
  cancel() {
    this.choose({ ...NOTHING, order: this.choice.order });
  }

  /** Changes with every move and undo, and with the seat. */
  get position() {
    return `${this.game.seat} ${positionOf(this.game.events)}`;
  }

  /** Drops what the game has overtaken. A teammate's pawn stays chosen for the rest of the turn. */
  tidy() {
    if (this.choice.pick && !this.candidates.length) this.choose({ pick: null });
    if (!mayTalk(this.game.latest)) this.choice = { ...this.choice, signal: null };
    const { position, view } = this;
    if (position !== this.#position || !this.deciding) {
      this.choice = { ...this.choice, asking: false, hint: null, rated: null, order: null };
    }
    this.#position = position;
    const acting = this.game.seats.includes(view.active) && view.step === "actions";
    if (!acting || view.turn !== this.#turn) this.choice = { ...this.choice, pawn: null };
    this.#turn = view.turn;
    if (!this.#journey?.goOn()) this.#journey = null;
  }

  /** Sends the one command that a pick leaves, or else asks what is open. @param {Pick} pick */
  pick(pick) {
    const [first, ...others] = matching(this.legal, pick);
    if (!first) return;
    if (!others.length && !needsConfirming(first.type)) return void this.send(first);
    this.choose({
      pick,
      signal: null,
      hint: null,
      rated: null,
      asking: false,
      city: null,
      cards: first.cards ?? [],
      items: [],
    });
    this.playback.skip();
  }

  /** @param {string} field @param {any} value @returns {boolean} whether that was being asked */
  answer(field, value) {
    const { question } = this;
    if (question?.field !== field || !question.values.includes(value)) return false;
    this.pick({ ...this.choice.pick, [field]: value });
    return true;
  }

  /** @param {string | null} city */
  clickCity(city) {
    const { question, refinement } = this;
    const answers = answersOnMap(this.view, question);
    const { signal } = this.choice;
    if (signal && city) this.choose({ signal: { teammate: signal.teammate, city } });
    else if (this.awaited && city) void this.send({ type: "reveal", card: city });
    else if (refinement.clickCity) refinement.clickCity(this, city);
    else if (question && answers.size) this.answer(question.field, answers.get(city ?? ""));
    else if (city && city !== this.choice.city) this.choose({ city, pick: null });
    else this.cancel();
  }

  /** A card in one's own hand, or stored. @param {string} card */
  clickCard(card) {
    const { pick, cards, signal } = this.choice;
    const { question } = this;
    if (signal) return this.choose({ signal: withCard(this.game.latest, signal, card) });
    if (this.awaited || this.chores.waiting) return;
    if (pick?.type === "cure" && !question) {
      const others = cards.filter((other) => other !== card);
      if (!this.candidates.some((cure) => cure.cards?.includes(card))) return;
      return this.choose({ cards: cards.includes(card) ? others : [...cards, card] });
    }
    if (question && this.answer(question.field, card)) return;
    /** @type {Pick[]} */
    const uses = [
      { type: "discard", card },
      { type: card, holder: null },
    ];
    const use = uses.find((use) => matching(this.legal, use).length);
    if (use) this.pick(use);
    else if (isCity(card)) this.clickCity(card);
    else void whyNot(this, card).then(tell);
  }

  /** @param {Command} command */
  async send(command) {
    if (this.lesson?.objects([command])) return this.cancel();
    const isHeld = this.rates && mayRate(this) && (await endsTurn(this, command));
    await (isHeld ? this.askForHint(command) : this.post(command));
  }

  /** @param {Command} command */
  post(command) {
    // Out of turn the game may move on at any moment, and an event card is meant all the same.
    const query = this.deciding || this.awaited ? `?expected_version=${this.view.version}` : "";
    return this.act(() => this.move(`/commands${query}`, command));
  }

  /** Whoever plays on has done on the board what was listed.
   * @param {string} route @param {object} body */
  async move(route, body) {
    const { version } = this.view;
    const reply = await this.game.change("POST", route, body);
    this.chores.doneUpTo(version);
    return reply;
  }

  /** @param {Command[]} steps @param {number} pawn */
  travel(steps, pawn) {
    if (this.busy || this.lesson?.objects(steps)) return;
    this.#journey = new Journey(this, steps, pawn);
    this.redraw();
  }

  undo() {
    return this.act(() => this.game.change("POST", `/undo?expected_version=${this.view.version}`));
  }

  /** One request at a time; then its events are shown. @param {() => Promise<unknown>} work */
  async act(work) {
    if (this.busy) return;
    this.busy = this.playback.held = true;
    this.acts++;
    this.redraw();
    const done = await attempt(work, (seat) => seatName(this.view, seat));
    // The refusal may mean that the stream has fallen behind. If this fails too, it has been said.
    if (!done && this.game.online) await this.game.refresh().catch(() => {});
    this.busy = this.playback.held = false;
    if (done) this.choose({ ...NOTHING, pawn: this.choice.pawn });
    this.playback.hasten();
    void this.playback.run();
  }

  /** @param {Command | null} [rated] */
  async askForHint(rated = null) {
    const { game, position } = this;
    this.choose({ hint: "thinking", plan: 0, rated, signal: null, pick: null, city: null });
    /** @type {Hint | null} */
    let hint = null;
    await attempt(async () => {
      const body = rated ? { rate: rated } : { alternatives: PLANS };
      const asking = { token: game.token(), body };
      hint = await request("POST", `${game.path}/hints?text=${language}`, asking);
    });
    if (this.choice.hint === "thinking" && this.position === position)
      this.choose({ hint, rated: hint && rated });
  }
}
