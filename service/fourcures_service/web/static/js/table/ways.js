/** What a city's card says: how it stands, the ways there, and what each costs. */

import { isEventCard } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { helpOn, nameOf, percent, t } from "../lib/words.js";
import { infectionOdds, nightIsQuiet } from "../map/odds.js";
import { actionsHere, button, closeButton, needsButton, otherButtons } from "./buttons.js";
import { cubeChips } from "./cards.js";
import { finalNote, whyFinal } from "./finality.js";
import { commandName, emblem, penFor, phrase } from "./naming.js";
import { distinct, FREE_MOVES, inActions, isMove, matching, PAID_MOVES } from "./picking.js";
import { SLOTS } from "./refinements.js";
import { signalAbout } from "./talk/signalling.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Command } from "../types.js" */
/** @import { Table } from "./table.js" */

/** The legal moves of the pawn that is chosen. @param {Table} table */
export function movesOfPawn({ legal, view, choice }) {
  const pawn = choice.pawn ?? view.you;
  return legal.filter((c) => isMove(c) && (c.pawn ?? view.you) === pawn);
}

/** @param {Table} table @param {string} city */
export function aboutCity(table, city) {
  const { view } = table;
  const chance = percent(infectionOdds(view)[city] ?? 0);
  return [
    h(
      "div.row.heading",
      null,
      h("h2.grow", null, emblem(city), " ", nameOf(city)),
      closeButton(() => table.cancel()),
    ),
    h(
      "p.row",
      null,
      cubeChips(view.cubes[city]),
      view.stations.includes(city) && h("span.tag", null, icon("build_station"), t("station")),
      h("small", null, nightIsQuiet(view) ? t("quiet_night") : t("chance_next", { chance })),
    ),
    SLOTS.city.map((part) => part(table, city)),
    h(
      "div.ways",
      null,
      table.deciding && inActions(view) && ways(table, city),
      aimedAt(table, city),
    ),
    signalAbout(table, city),
  ];
}

/** @param {Table} table @param {string} city */
function ways(table, city) {
  const { view } = table;
  const pawn = table.choice.pawn ?? view.you ?? 0;
  const own = pawn === view.you;
  if (view.seats[pawn].city === city) {
    const actions = own && [Object.values(actionsHere(table)), otherButtons(table)];
    return [pawnChoice(table, pawn), h("small", null, t("already_here")), actions];
  }
  const moves = movesOfPawn(table).filter(({ to }) => to === city);
  const single = (/** @type {string} */ type) => oneStep(table, matching(moves, { type }), pawn);
  const asked = table.dryRuns.ways(pawn, city);
  const longer = (/** @type {boolean} */ paid) =>
    asked?.ways
      ?.filter(({ cost }) => paid === cost.discarded.length + cost.shown.length > 0)
      .map((way) => severalSteps(table, way, pawn));
  const none = asked && !moves.length && !asked.ways?.length && !asked.too_far;
  return [
    pawnChoice(table, pawn),
    FREE_MOVES.map(single),
    longer(false),
    asked?.too_far && h("small", null, t("too_far", { count: asked.too_far })),
    PAID_MOVES.map(single),
    longer(true),
    none && h("small", null, t("no_way")),
  ];
}

/** The choice of whom to move, for whoever may move a teammate. @param {Table} table @param {number} chosen */
function pawnChoice(table, chosen) {
  const { view } = table;
  const movable = new Set(table.legal.filter(isMove).map(({ pawn }) => pawn ?? view.you));
  movable.add(view.you).add(chosen);
  if (movable.size < 2) return null;
  const pawns = [...view.seats.keys()]
    .filter((seat) => movable.has(seat))
    .map((pawn) =>
      button(`pawn-${pawn}`, () => table.choose({ pawn }), penFor(view).seat(pawn), {
        class: "small toggle",
        "aria-pressed": pawn === chosen,
      }),
    );
  return h("div.row", { role: "group", "aria-label": t("ask.pawn") }, pawns);
}

/** @param {Table} table @param {Command[]} commands of one type @param {number} pawn */
function oneStep(table, [command, another], pawn) {
  if (!command) return null;
  const { type, to } = command;
  const go = () => table.pick({ type, to: `${to}`, pawn: command.pawn ?? null });
  const title = [whose(table, pawn), commandName(type)];
  return way(type, go, type, title, price(table, table.dryRuns.known(command), !!another?.card));
}

/** @param {Table} table @param {import("./dry-runs.js").Way} found @param {number} pawn */
function severalSteps(table, found, pawn) {
  const { view } = table;
  const { commands } = found;
  const path = commands.flatMap(({ to }) => to ?? []);
  const flight = commands.find(({ type }) => PAID_MOVES.includes(type));
  const treated = commands.flatMap(({ to }, step) =>
    to ? [] : (commands[step - 1]?.to ?? view.seats[pawn].city),
  );
  const via = { cities: path.slice(0, -1), type: flight && commandName(flight.type) };
  const title = [
    whose(table, pawn),
    path.length > 1
      ? phrase(view, flight ? "flight_via" : "via", via)
      : commandName(commands[commands.length - 1].type),
    treated.length > 0 && [" · ", phrase(view, "then_treat", { cities: treated })],
  ];
  const [key, go] = [`route-${path.join("-")}`, () => table.travel(commands, pawn)];
  return way(key, go, (flight ?? commands[0]).type, title, price(table, found));
}

/** @param {Table} table @param {number} pawn */
const whose = ({ view }, pawn) => pawn !== view.you && [penFor(view).seat(pawn), " · "];

/** What a way costs and why it is final, once the service has said.
 * @param {Table} table @param {import("./dry-runs.js").Verdict} [verdict] @param {boolean} [anyCard] */
function price(table, verdict, anyCard) {
  if (!verdict?.cost) return "…";
  const { actions, discarded, shown } = verdict.cost;
  const [card] = [...discarded, ...shown];
  const fare = card && phrase(table.view, discarded.length ? "pay_card" : "show_card", { card });
  return [
    t("actions", { count: actions }),
    " · ",
    anyCard ? t("pay_any_card") : fare || t("no_card"),
    finalNote(whyFinal(table, verdict)),
  ];
}

/** The event cards and other commands that can be aimed at this city.
 * @param {Table} table @param {string} city */
function aimedAt(table, city) {
  const aimed = table.legal.filter(
    (c) => (c.to ?? c.city) === city && (isEventCard(c.type) || needsButton(c.type)),
  );
  return distinct(aimed, ["type", "holder", "to", "city"]).map((pick) => {
    const [type, holder] = [`${pick.type}`, pick.holder];
    if (!isEventCard(type))
      return way(type, () => table.pick(pick), type, commandName(type), helpOn(type));
    const price = holder === null ? t("no_action") : phrase(table.view, "held_by", { holder });
    return way(type, () => table.pick(pick), "event", nameOf(type), price);
  });
}

/** @param {string} key @param {() => void} go @param {string} symbol @param {Child} title @param {Child} price */
export function way(key, go, symbol, title, price) {
  const text = h("span.grow", null, h("span.title", null, title), h("small", null, price));
  return button(key, go, [icon(symbol), text], {
    class: ["way", symbol === "event" && "event-button"],
  });
}
