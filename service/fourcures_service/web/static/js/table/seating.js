/** Who sits where: before the game, and at any time during it. */

import { h } from "../lib/dom.js";
import { nameField, select } from "../lib/forms.js";
import { isOver, sit } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { button } from "./buttons.js";
import { invitation, seatLink } from "./links.js";
import { penFor, phrase } from "./naming.js";
import { optionList } from "./options.js";
import { publicTag } from "./talk/hands.js";

/** @import { Table } from "./table.js" */
/** @typedef {{seat: number, kind: "bot" | "free" | "leave" | "carry", bot: string}} SeatChange */

/**
 * Hands a seat to a bot. With null, its owner takes it back, or else the host opens it.
 * @param {Table} table @param {number} seat @param {string | null} bot
 */
export function assign(table, seat, bot) {
  const { game } = table;
  // With hints off, only the host may bring in a bot.
  const asHost = bot && !game.latest.options.hints;
  const token = asHost ? game.hostToken : (game.token(seat) ?? game.hostToken);
  return table.act(() => game.change("PUT", `/seats/${seat}`, { bot }, token));
}

/** @param {Table} table @param {() => void} [onSeated] */
export function seating(table, onSeated) {
  const view = table.game.latest;
  return [
    optionList(view.options),
    table.game.isHosted && invitation(view.id),
    view.seats.some(({ open }) => open) && nameField(),
    h(
      "ul.seating",
      { "data-key": "seating" },
      view.seats.map((_, seat) => place(table, seat, onSeated)),
    ),
  ];
}

/** @param {Table} table @param {number} seat @param {() => void} [onSeated] */
function place(table, seat, onSeated) {
  const { game, choice } = table;
  const view = game.latest;
  const { open, bot } = view.seats[seat];
  const occupant = h(
    "span.grow.row",
    null,
    penFor(view).seat(seat),
    game.seats.includes(seat) && h("span.tag.good", null, t("you")),
    open && h("span.tag.bad", null, t("open")),
    view.seats[seat].held && h("span.tag", null, t("held")),
    bot && h("span.tag.bot", null, icon("bot"), h("bdi", null, bot)),
    publicTag(view, seat),
  );
  const controls =
    choice.seatChange?.seat === seat
      ? confirmation(table, choice.seatChange)
      : [open && sitButtons(table, seat, onSeated), changeButtons(table, seat)];
  return h("li.row", null, occupant, !isOver(view) && controls);
}

/** Whoever has a seat already either moves, or plays both.
 * @param {Table} table @param {number} seat @param {() => void} [onSeated] */
function sitButtons(table, seat, onSeated) {
  const { game } = table;
  /** @param {number | null} leaving */
  const sitDown = (leaving) =>
    table.act(async () => {
      // In this order, or filling the last seat would deal the cards.
      if (leaving !== null) await game.leave(leaving);
      await sit(game.latest, seat);
      game.turnTo(seat);
      await game.refresh();
      await game.clock.set();
      onSeated?.();
    });
  if (game.seat === null) {
    return button(`sit-${seat}`, () => sitDown(null), t("sit_here"), { class: "primary" });
  }
  return [
    button(`move-${seat}`, () => sitDown(game.seat), t("move_here"), { class: "small" }),
    button(`also-${seat}`, () => sitDown(null), t("sit_here_too"), { class: "small" }),
  ];
}

/** @param {Table} table @param {number} seat */
function changeButtons(table, seat) {
  const { game, bots } = table;
  const { open, bot } = game.latest.seats[seat];
  const own = game.seats.includes(seat);
  if (!own && !game.hostToken) return null;
  /** @param {string} key @param {() => unknown} act @param {string} label */
  const small = (key, act, label) => button(`${key}-${seat}`, act, t(label), { class: "small" });
  /** @param {SeatChange["kind"]} kind @param {string} label */
  const propose = (kind, label) =>
    small(kind, () => table.choose({ seatChange: { seat, kind, bot: bots[0].name } }), label);
  return [
    !bot && (game.latest.options.hints || game.hostToken) && propose("bot", "swap_in_bot"),
    own && bot && small("back", () => assign(table, seat, null), "take_back"),
    own && [propose("carry", "carry_seat"), propose("leave", "leave_seat")],
    !own && !open && propose("free", "open_seat"),
  ];
}

/** @param {Table} table @param {SeatChange} change */
function confirmation(table, change) {
  const { game, bots } = table;
  const { seat, kind, bot } = change;
  const back = t(kind === "carry" ? "close" : "cancel");
  const cancel = button(`${kind}-${seat}`, () => table.choose({ seatChange: null }), back);
  if (kind === "carry") {
    return h(
      "div.stack.asked",
      null,
      seatLink(game.id, game.token(seat) ?? ""),
      h("div", null, cancel),
    );
  }
  const carryOut = {
    bot: () => assign(table, seat, bot),
    free: () => assign(table, seat, null),
    leave: () => table.act(() => game.leave(seat)),
  }[kind];
  const names = bots.map(({ name }) => [name, name]);
  const chooseBot = (/** @type {string} */ bot) => table.choose({ seatChange: { ...change, bot } });
  return h(
    "div.stack.asked",
    null,
    h("p", null, phrase(game.latest, `sure.${kind}`, { seat })),
    h(
      "div.row",
      null,
      kind === "bot" &&
        select(names, bot, chooseBot, { name: "stand-in", "aria-label": t("swap_in_bot") }),
      button("sure", carryOut, t("confirm"), { class: "primary" }),
      cancel,
    ),
  );
}
