/** Making a signal by pointing: at a color, a city, a teammate, or cards in one's hand. */

import { colors, roleNamed } from "../../lib/catalogue.js";
import { h } from "../../lib/dom.js";
import { icon, shape } from "../../lib/icons.js";
import { nameOf, t } from "../../lib/words.js";
import { cities } from "../../map/board.js";
import { button, cancelButton } from "../buttons.js";
import { chip, suit } from "../cards.js";
import { commandName, emblem, penFor, phrase, seatName } from "../naming.js";
import { signalWords } from "../narration.js";
import { isAmongBots, isOnTeam, mayTalk, utter } from "./voice.js";

/** @import { Child, Props } from "../../lib/dom.js" */
/** @import { Signal, View } from "../../types.js" */
/** @import { Prompt } from "../questions.js" */
/** @import { Table } from "../table.js" */
/** @typedef {{city?: string, teammate?: number, cards?: string[], card?: string}} Pointing */

/** @param {Table} table @param {Pointing} signal */
function point(table, signal) {
  table.choose({ signal, city: null, pick: null, hint: null, asking: false });
  document.querySelector(".dock")?.scrollIntoView({ block: "nearest" });
}

/** @param {Table} table @param {string} key @param {Pointing} at @param {Child} label @param {Props} props */
function opener(table, key, at, label, props) {
  const content = [icon("chat"), label];
  return mayTalk(table.game.latest) && button(key, () => point(table, at), content, props);
}

/** Among the map's tools. @param {Table} table */
export const signalTool = (table) =>
  opener(table, "signal", {}, h("span.wide-only", null, commandName("say")), {
    class: "signal-tool",
  });

/** On a city's card. @param {Table} table @param {string} city */
export const signalAbout = (table, city) =>
  opener(table, "signal-here", { city }, t("signal.here"), { class: "quiet small signal-here" });

/** Beside a teammate's name. @param {Table} table @param {number} teammate */
export function signalTo(table, teammate) {
  const view = table.game.latest;
  if (!mayTalk(view) || !teammates(view).includes(teammate)) return null;
  const title = t("signal.to", { seat: seatName(view, teammate) });
  const props = { class: "quiet small signal-to", title, "aria-label": title };
  return opener(table, `signal-to-${teammate}`, { teammate }, null, props);
}

/** A teammate's card. Pointing at a city's asks for it.
 * @param {Table} table @param {number} teammate @param {string} card */
export function cardToAskFor(table, teammate, card) {
  const view = table.game.latest;
  if (!(card in cities && mayTalk(view) && teammates(view).includes(teammate))) return chip(card);
  const props = { class: `chip ${suit(card)}`, title: t("signal.ask_for", { card: nameOf(card) }) };
  const ask = () => point(table, { teammate, card, city: card });
  return button(`ask-for-${card}`, ask, [emblem(card), nameOf(card)], props);
}

/** @param {View} view */
const teammates = (view) =>
  [...view.seats.keys()].filter((seat) => seat !== view.you && isOnTeam(view, seat));

/** The cards that it would be news to tell of. @param {View} view */
function untold({ seats, you }) {
  const { hand, hand_open, known = [] } = seats[you ?? 0];
  return hand_open ? [] : (hand ?? []).filter((card) => !known.includes(card));
}

/** What can be said of what is pointed at. @param {View} view @param {Pointing} at
 * @returns {Signal[]} */
function signalsAbout(view, { city, teammate, card, cards = [] }) {
  if (card && teammate !== undefined) {
    // A card changes hands in its own city, unless its holder parts with any.
    const { role, city: theirs } = view.seats[teammate];
    const elsewhere = roleNamed(role).parts_with_any_card
      ? [view.seats[view.you ?? 0].city, theirs]
      : [];
    return [...new Set([city, ...elsewhere])].map((city) => ({
      kind: "meet",
      teammate,
      city,
      card,
    }));
  }
  const held = untold(view).filter((card) => cards.includes(card) || card === city);
  const holding = held.length ? [{ kind: "holding", cards: held }] : [];
  if (!city) return holding;
  const addressed = teammate === undefined ? teammates(view) : [teammate];
  const to = (/** @type {string} */ kind) =>
    addressed.map((teammate) => ({ kind, teammate, city }));
  const anybody = teammate === undefined ? [{ kind: "treat", city }] : [];
  return [...to("meet"), ...(view.cubes[city] ? [...anybody, ...to("treat")] : []), ...holding];
}

/** @param {Table} table @param {Signal} signal @param {Child} [label] */
function sayButton(table, signal, label) {
  const key = [
    "say",
    signal.kind,
    signal.color ?? signal.teammate ?? [],
    signal.card ? signal.city : [],
  ]
    .flat()
    .join("-");
  const words = h("span", null, label ?? signalWords(signal, penFor(table.view)));
  return button(key, () => utter(table, { type: "say", ...signal }), words, { class: "signal" });
}

/** @param {Table} table @param {string[]} candidates */
function colorButtons(table, candidates) {
  const uncured = candidates.filter((color) => table.game.latest.diseases[color] === "active");
  const buttons = uncured.map((color) =>
    sayButton(table, { kind: "collecting", color }, [shape(color), " ", nameOf(color)]),
  );
  const label = t("signal.collecting");
  return (
    uncured.length > 0 && h("span.row", { role: "group", "aria-label": label }, label, buttons)
  );
}

/** @param {Table} table @param {Pointing} at @returns {Prompt} */
export function signalPrompt(table, at) {
  const view = table.game.latest;
  const { city, teammate } = at;
  const general = teammate === undefined;
  const own = view.signals.filter(({ seat }) => seat === view.you);
  const listens = own.some(({ kind }) => kind === "listening");
  const mayTell = general && untold(view).length > 0;
  return {
    title: general ? t("signal.title") : phrase(view, "signal.to", { seat: teammate }),
    note: !city && [t("signal.point_at_city"), " ", mayTell && t("signal.point_at_cards")],
    controls: [
      signalsAbout(view, at).map((signal) => sayButton(table, signal)),
      general && colorButtons(table, city ? [cities[city].color] : colors()),
      !city && !listens && view.options.hints && sayButton(table, { kind: "listening" }),
      general && !city && own.length > 0 && sayButton(table, { kind: "never_mind" }),
      cancelButton(table),
    ],
  };
}

/** A click on a card of one's own. One that all know of stands for its city.
 * @param {View} view @param {Pointing} at @param {string} card @returns {Pointing} */
export function withCard(view, at, card) {
  const { cards = [], teammate } = at;
  if (teammate !== undefined || !untold(view).includes(card)) {
    return card in cities ? { teammate, city: card } : at;
  }
  return { cards: cards.includes(card) ? cards.filter((c) => c !== card) : [...cards, card] };
}

/** A seat's signals that still stand. @param {View} view @param {number} seat */
export function standingSignals(view, seat) {
  const own = view.signals.filter((signal) => signal.seat === seat);
  return own.map((signal) => !isAmongBots(view, seat, signal) && standing(view, signal));
}

/** What a teammate counts on in this turn, for the dock. @param {Table} table */
export function planForMe({ view, deciding }) {
  const plan = view.signals.find(({ steps, teammate }) => steps && teammate === view.you);
  if (!plan || !deciding || view.active !== view.you) return null;
  return standing(view, plan, [penFor(view).seat(plan.seat ?? 0), " · "]);
}

/** @param {View} view @param {Signal} signal @param {Child} [speaker] */
const standing = (view, signal, speaker) =>
  h(
    "p.standing",
    { "data-key": signal.kind },
    icon("chat"),
    " ",
    speaker,
    signalWords(signal, penFor(view)),
  );
