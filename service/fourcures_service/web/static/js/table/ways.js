/** What a city's card says: how it stands, the ways there, and what each costs. */

import { isEventCard } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { icon, shape } from "../lib/icons.js";
import { helpOn, nameOf, percent, t } from "../lib/words.js";
import { infectionOdds, nightIsQuiet } from "../map/odds.js";
import { cubeCounts } from "../map/pieces.js";
import { actionsHere, button, needsButton, otherButtons } from "./buttons.js";
import { finalNote, whyFinal } from "./finality.js";
import { commandName, emblem, penFor, phrase } from "./naming.js";
import { distinct, inActions, matching } from "./picking.js";
import { SLOTS } from "./refinements.js";
import { reason } from "./refusals.js";
import { routes } from "./routes.js";
import { signalAbout } from "./talk/signalling.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Command } from "../types.js" */
/** @import { Table } from "./table.js" */

export const FREE_MOVES = ["drive", "shuttle_flight", "dispatch"];
export const PAID_MOVES = ["direct_flight", "charter_flight", "operations_flight"];

/** @param {Command} command */
const isMove = ({ type }) => FREE_MOVES.includes(type) || PAID_MOVES.includes(type);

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
      button("close", () => table.cancel(), icon("close"), {
        class: "quiet square",
        "aria-label": t("close"),
      }),
    ),
    h(
      "p.row",
      null,
      cubeCounts(view, city).map(({ color, text }) =>
        h(`span.chip.${color}`, null, shape(color), text),
      ),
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
  const drives = movesOfPawn(table).some(({ type }) => type === "drive");
  const longer = own && drives ? routes(view, pawn, city) : [];
  const [free, paid] = [longer.filter(({ card }) => !card), longer.filter(({ card }) => card)];
  return [
    pawnChoice(table, pawn),
    FREE_MOVES.map(single),
    free.map((route) => severalSteps(table, route)),
    PAID_MOVES.map(single),
    paid.map((route) => severalSteps(table, route)),
    !moves.length && !longer.length && h("small", null, t("no_way")),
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
  const { view } = table;
  const { type, to } = command;
  const go = () => table.pick({ type, to: `${to}`, pawn: command.pawn ?? null });
  const title = [pawn !== view.you && [penFor(view).seat(pawn), " · "], commandName(type)];
  return way(type, go, type, title, [
    costOf(table, [command], Boolean(another?.card)),
    finalNote(whyFinal(table, [command])),
  ]);
}

/** @param {Table} table @param {import("./routes.js").Route} route */
function severalSteps(table, { steps, card }) {
  const { view } = table;
  const key = `route-${steps.map(({ to }) => to).join("-")}`;
  if (steps.length > view.actions_left) {
    return h("small", null, t("too_far", { count: steps.length }));
  }
  const refusal = table.dryRuns.known(steps)?.problem;
  if (refusal?.status === 409) {
    return !card && h("small", null, reason(view, refusal.code, refusal.params, refusal.message));
  }
  const cities = steps.slice(0, -1).map(({ to }) => to);
  const flight = steps.find(({ type }) => PAID_MOVES.includes(type));
  const title = phrase(view, flight ? "flight_via" : "via", {
    cities,
    type: flight && commandName(flight.type),
  });
  const price = [costOf(table, steps), finalNote(whyFinal(table, steps))];
  return way(key, () => table.sendAll(steps), card ? "direct_flight" : "drive", title, price);
}

/** What some moves cost, once the service has said.
 * @param {Table} table @param {Command[]} moves @param {boolean} [withAnyCard] */
function costOf({ view, dryRuns }, moves, withAnyCard) {
  const cost = dryRuns.known(moves)?.cost;
  if (!cost) return "…";
  const [[card], [kept]] = [cost.discarded, cost.shown];
  const fare = card
    ? phrase(view, "pay_card", { card })
    : kept && phrase(view, "show_card", { card: kept });
  return [
    t("actions", { count: cost.actions }),
    " · ",
    withAnyCard ? t("pay_any_card") : fare || t("no_card"),
  ];
}

/** The event cards and other commands that can be aimed at this city.
 * @param {Table} table @param {string} city */
function aimedAt(table, city) {
  const aimed = table.legal.filter(
    (c) => (c.to ?? c.city) === city && (isEventCard(c.type) || needsButton(c.type)) && !isMove(c),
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
