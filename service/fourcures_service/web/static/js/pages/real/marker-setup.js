/** What a position has beside the map: its tracks, its cures, and whatever is in force. */

import { catalogue, roleNamed } from "../../lib/catalogue.js";
import { h } from "../../lib/dom.js";
import { shape } from "../../lib/icons.js";
import { pawn } from "../../lib/pawns.js";
import { contentName, nameOf, t } from "../../lib/words.js";
import { numbers } from "../forms/choices.js";
import { pair } from "../forms/fields.js";
import { can } from "./board-setup.js";
import { cardGrid, cubeCounter, section, toggle } from "./setup-controls.js";

/** @import { BoardEditor } from "./board-editor.js" */

/** Discarded when played, and each in force through a field of its own. */
const FOR_THE_TURN = ["mobile_hospital", "special_orders"];

export class MarkerSetup {
  /** @param {BoardEditor} editor */
  constructor(editor) {
    this.editor = editor;
    this.board = editor.board;
    this.form = editor.form;
    this.fields = editor.fields;
  }

  get #seats() {
    return this.form.roles.map((role, seat) => [`${seat}`, nameOf(role)]);
  }

  /** @param {string} name @param {string[][]} choices */
  #number(name, choices) {
    return Number(this.fields.among(name, choices));
  }

  /** The choices of each of the position's numbers. */
  get #counters() {
    const { roles, epidemics } = this.form;
    const { infection_rates: rates, losing_outbreak } = catalogue.tracks;
    const { actions } = roleNamed(roles[this.#number("active", this.#seats)]);
    const drawn = numbers({ min: 0, max: epidemics }).map(([count]) => {
      const rate = rates[Math.min(+count, rates.length - 1)];
      return [count, t("setup.rate", { drawn: count, rate })];
    });
    return {
      active: this.#seats,
      actions_left: numbers({ min: 0, max: actions }).reverse(),
      epidemics_drawn: drawn,
      outbreaks: numbers({ min: 0, max: losing_outbreak - 1 }),
    };
  }

  get cured() {
    return this.form.contents.colors.filter((color) => this.fields.values[color]);
  }

  /** The strain's choices, and its cards: one for each epidemic. Null before the first. */
  get #strain() {
    const { contents } = this.form;
    const most = this.#number("epidemics_drawn", this.#counters.epidemics_drawn);
    if (!most || !contents.includes("virulent_strain")) return null;
    const able = contents.inPlay(catalogue.diseases).filter((d) => d.can_be_virulent);
    const drawn = this.board.pile("virulent").slice(-most);
    const max = Math.max(
      0,
      ...catalogue.virulent_cards.map((c) => +drawn.includes(c.id) * c.boxes),
    );
    const colors = able.map(({ id }) => [id, nameOf(id)]);
    return { most, drawn, colors, boxed: numbers({ min: 0, max }).reverse() };
  }

  /** The events that can be in force, each with the seats that it can name. */
  get #events() {
    const active = this.fields.among("active", this.#seats);
    const others = this.#seats.filter(([seat]) => seat !== active);
    const cards = this.form.contents.inPlay(catalogue.event_cards);
    return cards
      .filter(({ id, lasts }) => lasts || FOR_THE_TURN.includes(id))
      .map(({ id, lasts }) => ({
        id,
        lasts,
        isOn: this.board.pile("in_force").includes(id),
        seats: lasts === "round" ? this.#seats : id === "special_orders" ? others : null,
      }));
  }

  get #freeRoles() {
    return this.form.contents.roles.filter((role) => !this.form.roles.includes(role));
  }

  position() {
    const { board, fields } = this;
    const [counters, strain] = [Object.entries(this.#counters), this.#strain];
    const inForce = this.#events
      .filter(({ isOn }) => isOn)
      .map(({ id, lasts, seats }) => ({ card: id, lasts, seat: seats && this.#number(id, seats) }));
    const lasting = inForce.flatMap(({ lasts, ...event }) => (lasts ? event : []));
    const played = inForce.filter(({ lasts }) => !lasts);
    const retired_roles = board.pile("retired").filter((role) => this.#freeRoles.includes(role));
    return {
      ...Object.fromEntries(counters.map(([name, choices]) => [name, this.#number(name, choices)])),
      diseases: Object.fromEntries(this.cured.map((color) => [color, "cured"])),
      virulent: strain && {
        strain: fields.among("strain", strain.colors),
        drawn: strain.drawn,
        cubes_removed: this.#number("cubes_removed", strain.boxed),
      },
      lasting_events: lasting.length ? lasting : null,
      ...Object.fromEntries(played.map(({ card, seat }) => [card, seat ?? true])),
      player_discard: [...board.pile("player_discard"), ...played.map(({ card }) => card)],
      cdc: this.editor.withCdc ? { hand: board.pile("cdc"), retired_roles } : null,
    };
  }

  content() {
    const { editor, fields, form } = this;
    const cures = form.contents.colors.map((color) => {
      const isCured = this.cured.includes(color);
      const label = [shape(color), nameOf(color)];
      return toggle(color, isCured, () => fields.set(color, !isCured), label);
    });
    const sampler = form.roles.find((role) => can(role, "take_sample"));
    return [
      pair(Object.entries(this.#counters).map(([name, choices]) => fields.select(name, choices))),
      section("cures", t("setup.cured"), cures),
      form.contents.includes("virulent_strain") && this.#strainControls(),
      sampler && cubeCounter(editor, "samples", [pawn(sampler), " ", t("samples")]),
      this.#eventControls(),
      editor.withCdc && this.#retiredControls(),
    ];
  }

  #strainControls() {
    const { editor, fields, board } = this;
    const [strain, title] = [this.#strain, contentName("virulent_strain")];
    if (!strain) return h("p.muted", null, t("strain_to_come"));
    const { most, drawn, colors, boxed } = strain;
    return [
      pair(fields.select("strain", colors, title)),
      section(
        "virulent",
        t("setup.virulent", { drawn: drawn.length, most }),
        cardGrid(editor, "virulent", board.offers("virulent"), most),
      ),
      boxed.length > 1 && pair(fields.select("cubes_removed", boxed)),
    ];
  }

  #eventControls() {
    const events = this.#events;
    const cards = events.map(({ id }) => id);
    const selects = events.flatMap(({ id, lasts, isOn, seats }) => {
      const label = t(lasts ? "setup.until" : "setup.ordered", { card: nameOf(id) });
      return isOn && seats ? this.fields.select(id, seats, label) : [];
    });
    return [
      cards.length > 0 &&
        section("in_force", t("in_force"), cardGrid(this.editor, "in_force", cards)),
      selects.length > 0 && pair(selects),
    ];
  }

  #retiredControls() {
    const { editor, board } = this;
    const roles = this.#freeRoles.map((role) => {
      const [isRetired, label] = [board.pile("retired").includes(role), [pawn(role), nameOf(role)]];
      return toggle(role, isRetired, () => editor.toggleCard("retired", role), label);
    });
    return section("retired", t("cdc.retired", { roles: "" }), roles);
  }
}
