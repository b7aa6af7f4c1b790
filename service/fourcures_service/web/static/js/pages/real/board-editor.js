/** Setting a board up by pointing: choose what to place, then tap the map. */

import { catalogue, roleNamed } from "../../lib/catalogue.js";
import { h, update } from "../../lib/dom.js";
import { brand } from "../../lib/forms.js";
import { icon, shape } from "../../lib/icons.js";
import { pawn } from "../../lib/pawns.js";
import { nameOf, t } from "../../lib/words.js";
import { isCity } from "../../map/board.js";
import { WorldMap } from "../../map/map.js";
import { button } from "../../table/buttons.js";
import { cardButton } from "../../table/cards.js";
import { zoomButtons } from "../../table/zoom.js";
import { numbers } from "../forms/choices.js";
import { Fields, pair } from "../forms/fields.js";
import { BoardSetup, INFECTION_PILES } from "./board-setup.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { RealTable } from "./real-table.js" */

const TOOLS = ["cubes", "stations", "pawns", "hands", "discards", "tracks"];

export class BoardEditor {
  board = new BoardSetup();
  #map = new WorldMap({ onCity: (city) => city && this.#place(city), onMove() {} });
  #zoom = h("div.map-tools");
  #dock = h("section.dock");
  element = h(
    "div.table.editor",
    { hidden: true },
    h("header.bar", null, h("h1", null, brand())),
    h("main", null, h("div.stage", null, this.#map.element, this.#zoom), this.#dock),
  );

  /** @param {RealTable} form */
  constructor(form) {
    this.form = form;
    this.fields = new Fields({ tool: TOOLS[0], puzzle: false }, () => this.draw());
  }

  /** What the tool can be aimed with: a color, a seat or a pile. @returns {Record<string, Child>} */
  get #choices() {
    const { roles, contents } = this.form;
    const seats = roles.map((role, seat) => [`hand-${seat}`, [pawn(role), nameOf(role)]]);
    const colors = contents.colors.map((color) => [color, [shape(color), nameOf(color)]]);
    const piles = [...INFECTION_PILES, "player_discard"].map((pile) => [pile, t(pile)]);
    const byTool = {
      cubes: [["own", t("setup.own_color")], ...colors],
      pawns: seats,
      hands: [...seats, ...(this.#withCdc ? [["cdc", t("cdc")]] : [])],
      discards: piles,
    };
    return Object.fromEntries(Reflect.get(byTool, this.fields.values.tool) ?? []);
  }

  get #chosen() {
    const choices = Object.keys(this.#choices).map((choice) => [choice]);
    return this.fields.among("chosen", choices);
  }

  get #pile() {
    return ["hands", "discards"].includes(this.fields.values.tool) ? this.#chosen : "";
  }

  get #withCdc() {
    return this.form.roles.length === 1;
  }

  /** The choices of each of the position's numbers. */
  get #counters() {
    const { roles, epidemics } = this.form;
    const { infection_rates: rates, losing_outbreak } = catalogue.tracks;
    const active = roles.map((role, seat) => [`${seat}`, nameOf(role)]);
    const { actions } = roleNamed(roles[Number(this.fields.among("active", active))]);
    const drawn = numbers({ min: 0, max: epidemics }).map(([count]) => {
      const rate = rates[Math.min(+count, rates.length - 1)];
      return [count, t("setup.rate", { drawn: count, rate })];
    });
    return {
      active,
      actions_left: numbers({ min: 0, max: actions }).reverse(),
      epidemics_drawn: drawn,
      outbreaks: numbers({ min: 0, max: losing_outbreak - 1 }),
    };
  }

  get #position() {
    const { fields, form } = this;
    const counts = Object.entries(this.#counters).map(([name, choices]) => [
      name,
      Number(fields.among(name, choices)),
    ]);
    const cured = form.contents.colors.filter((color) => fields.values[color]);
    return {
      ...this.board.position(form.roles, this.#withCdc),
      ...Object.fromEntries(counts),
      diseases: Object.fromEntries(cured.map((color) => [color, "cured"])),
    };
  }

  /** @param {string} card a city, or for a pile any card */
  #place(card) {
    const { board } = this;
    const [{ tool }, chosen] = [this.fields.values, this.#chosen];
    if (this.#pile) board.toggleCard(this.#pile, card);
    else if (tool === "cubes") board.addCube(card, chosen === "own" ? undefined : chosen);
    else if (tool === "stations") board.toggleStation(card);
    else if (tool === "pawns") board.pawns[Object.keys(this.#choices).indexOf(chosen)] = card;
    this.draw();
  }

  draw() {
    if (this.element.hidden) return;
    const { fields, form } = this;
    const { tool, puzzle } = fields.values;
    const position = this.#position;
    const view = { ...position, turn: 1, status: "playing", you: null, signals: [] };
    const near = this.board.pile(this.#pile).filter(isCity);
    this.#map.draw(view, { selected: null, near, targets: null, hinted: null, odds: null });
    update(this.#zoom, zoomButtons(this.#map));
    const tools = Object.fromEntries(TOOLS.map((tool) => [tool, t(`setup.${tool}`)]));
    const start = () => form.start({ position, draws: puzzle ? "seeded" : "manual" });
    update(
      this.#dock,
      this.#toggles("tool", tools, tool),
      h("p.muted", null, t(`setup.${tool}.how`)),
      tool === "tracks" ? this.#tracks() : this.#toggles("chosen", this.#choices, this.#chosen),
      this.#pile && this.#cards(),
      form.sender.refusal(),
      h(
        "div.row",
        { "data-key": "end" },
        h("div.grow", null, fields.flag("puzzle")),
        button("back", () => history.back(), t("setup.back")),
        button("start", start, [icon("play"), t("start")], { class: "primary" }),
      ),
    );
  }

  /** @param {string} name @param {Record<string, Child>} labels @param {string} chosen */
  #toggles(name, labels, chosen) {
    const buttons = Object.entries(labels).map(([value, label]) =>
      button(value, () => this.fields.set(name, value), label, {
        class: ["toggle", name === "chosen" && "small"],
        "aria-pressed": value === chosen,
      }),
    );
    return h("div.row", { "data-key": name }, buttons);
  }

  /** The pile's cards, and the event cards that it could take, since the map has none. */
  #cards() {
    const pile = this.board.pile(this.#pile);
    const events = INFECTION_PILES.includes(this.#pile) ? [] : this.form.contents.eventCards;
    const cards = [...new Set([...events, ...pile])].map((card) =>
      cardButton(card, () => this.#place(card), { "aria-pressed": pile.includes(card) }),
    );
    return h("div.card-grid", { "data-key": "cards" }, cards);
  }

  #tracks() {
    const { fields, form } = this;
    const cures = form.contents.colors.map((color) =>
      button(color, () => fields.set(color, !fields.values[color]), [shape(color), nameOf(color)], {
        class: "toggle small",
        "aria-pressed": !!fields.values[color],
      }),
    );
    return [
      pair(Object.entries(this.#counters).map(([name, choices]) => fields.select(name, choices))),
      h("div.row", { "data-key": "cures" }, h("b", null, t("setup.cured")), cures),
    ];
  }
}
