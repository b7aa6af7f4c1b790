/** Setting a board up by pointing: choose what to place, then tap the map. */

import { h, update } from "../../lib/dom.js";
import { brand } from "../../lib/forms.js";
import { icon, shape } from "../../lib/icons.js";
import { pawn } from "../../lib/pawns.js";
import { nameOf, t } from "../../lib/words.js";
import { isCity } from "../../map/board.js";
import { WorldMap } from "../../map/map.js";
import { button } from "../../table/buttons.js";
import { zoomButtons } from "../../table/zoom.js";
import { Fields } from "../forms/fields.js";
import { BoardSetup, can } from "./board-setup.js";
import { LabSetup } from "./lab-setup.js";
import { MarkerSetup } from "./marker-setup.js";
import { cardGrid, toggle } from "./setup-controls.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { RealTable } from "./real-table.js" */

const TOOLS = ["cubes", "stations", "pawns", "hands", "discards", "layers", "tracks"];
const DISCARDS = ["infection_discard", "player_discard", "removed"];

export class BoardEditor {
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
    this.fields = new Fields({ puzzle: false }, () => this.draw());
    this.board = new BoardSetup(form.contents);
    this.markers = new MarkerSetup(this);
    this.lab = new LabSetup(this);
  }

  get withCdc() {
    return this.form.roles.length === 1;
  }

  get #tools() {
    const tools = TOOLS.map((tool) => [tool, t(`setup.${tool}`)]);
    return this.form.contents.includes("lab") ? [...tools, ["lab", t("lab")]] : tools;
  }

  get #tool() {
    return this.fields.among("tool", this.#tools);
  }

  /** What the tool can be aimed with: a color, a seat or a pile. @returns {any[][]} */
  get #choices() {
    const { roles, contents } = this.form;
    const seats = roles.map((role, seat) => [`hand-${seat}`, [pawn(role), nameOf(role)]]);
    const colors = contents.colors.map((color) => [color, [shape(color), nameOf(color)]]);
    const storers = roles.filter((role) => can(role, "store_event"));
    /** @param {string} pile @param {Child} label */
    const counted = (pile, label) => [
      pile,
      [label, h("span.tag", null, this.board.pile(pile).length)],
    ];
    const byTool = {
      cubes: [["own", t("setup.own_color")], ...colors],
      pawns: seats,
      hands: [
        ...seats,
        ...storers.map((role) => ["stored", [pawn(role), t("stored")]]),
        ...(this.withCdc ? [["cdc", t("cdc")]] : []),
      ],
      discards: DISCARDS.map((pile) => counted(pile, t(pile))),
      layers: this.board.layerNames.map((pile, depth) =>
        counted(pile, depth ? t("setup.layer", { number: depth + 1 }) : t("infection_top")),
      ),
      lab: this.lab.parts,
    };
    return Reflect.get(byTool, this.#tool) ?? [];
  }

  get #chosen() {
    return this.fields.among("chosen", this.#choices);
  }

  get #pile() {
    return ["hands", "discards", "layers"].includes(this.#tool) ? this.#chosen : "";
  }

  /** @returns {any} */
  get #position() {
    const { roles, contents } = this.form;
    const lab = contents.includes("lab") ? this.lab.position() : null;
    return { ...this.board.position(roles), ...this.markers.position(), lab };
  }

  /** @param {string} pile @param {string} card @param {number} [most] */
  toggleCard(pile, card, most) {
    this.board.toggleCard(pile, card, most);
    this.draw();
  }

  /** @param {string} city */
  #place(city) {
    const { board } = this;
    const [tool, chosen, pile] = [this.#tool, this.#chosen, this.#pile];
    if (pile && pile !== "stored") board.toggleCard(pile, city);
    else if (tool === "cubes") board.addCube(city, chosen === "own" ? undefined : chosen);
    else if (tool === "stations") board.toggleStation(city);
    else if (tool === "pawns") board.pawns[this.#choices.findIndex(([id]) => id === chosen)] = city;
    this.draw();
  }

  draw() {
    if (this.element.hidden) return;
    const { fields, form } = this;
    const [tool, { puzzle }] = [this.#tool, fields.values];
    const position = this.#position;
    const view = { ...position, turn: 1, status: "playing", you: null, signals: [] };
    const near = this.board.pile(this.#pile).filter(isCity);
    this.#map.draw(view, { selected: null, near, targets: null, hinted: null, odds: null });
    update(this.#zoom, zoomButtons(this.#map));
    this.element.classList.toggle("mapless", ["tracks", "lab"].includes(tool));
    const start = () => form.start({ position, draws: puzzle ? "seeded" : "manual" });
    update(
      this.#dock,
      this.#toggles("tool", this.#tools, tool),
      h("p.muted", null, t(`setup.${tool}.how`)),
      tool === "tracks"
        ? this.markers.content()
        : this.#toggles("chosen", this.#choices, this.#chosen),
      tool === "lab" && this.lab.content(this.#chosen),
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

  /** @param {string} name @param {any[][]} choices @param {string} chosen */
  #toggles(name, choices, chosen) {
    const buttons = choices.map(([value, label]) =>
      toggle(value, value === chosen, () => this.fields.set(name, value), label),
    );
    return h("div.row", { "data-key": name }, buttons);
  }

  /** The pile's cities, and all other cards that it could take, since the map has none. */
  #cards() {
    const { board } = this;
    const pile = this.#pile;
    const cards = [...board.pile(pile).filter(isCity), ...board.offers(pile)];
    return cardGrid(this, pile, cards, pile === "stored" ? 1 : undefined);
  }
}
