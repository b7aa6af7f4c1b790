/** The invitation and who sits where: before the game, and at any time during it. */

import { h } from "../lib/dom.js";
import { field, nameField, select } from "../lib/forms.js";
import { gamePage, isOver, sit } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { notify } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { button } from "./buttons.js";
import { penFor } from "./naming.js";

/** @import { Table } from "./table.js" */

/**
 * Hands a seat to a bot. With null, its owner takes it back, or else the host opens it.
 * @param {Table} table @param {number} seat @param {string | null} bot
 */
export function assign(table, seat, bot) {
  const { game } = table;
  const token = game.token(seat) ?? game.hostToken;
  return table.act(() => game.change("PUT", `/seats/${seat}`, { bot }, token));
}

/** @param {Table} table @param {() => void} [onSeated] */
export function seating(table, onSeated) {
  const view = table.game.latest;
  return [
    invitation(view.id),
    view.seats.some(({ open }) => open) && nameField(),
    h(
      "ul.seating",
      null,
      view.seats.map((_, seat) => place(table, seat, onSeated)),
    ),
  ];
}

/** @param {string} id */
function invitation(id) {
  const link = location.origin + gamePage(id);
  /** @param {Event} event */
  const copy = async ({ currentTarget }) => {
    /** @type {Element} */ (currentTarget).parentElement?.querySelector("input")?.select();
    // The clipboard's own interface is missing on plain HTTP.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    if (copied || document.execCommand("copy")) notify(t("copied"));
  };
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return [
    h(
      "div.row.invitation",
      null,
      field(t("invitation"), h("input", { readonly: true, value: link, name: "invitation" })),
      h("button", { onclick: copy }, icon("link"), t("copy")),
    ),
    h("small", null, t("invitation_note"), " ", local && t("invitation_local")),
  ];
}

/** @param {Table} table @param {number} seat @param {() => void} [onSeated] */
function place(table, seat, onSeated) {
  const { game } = table;
  const view = game.latest;
  const { open, bot } = view.seats[seat];
  const own = game.seats.includes(seat);
  const mayAssign = !isOver(view) && (own || Boolean(game.hostToken));
  const sitHere = () =>
    table.act(async () => {
      await sit(game.id, seat);
      game.turnTo(seat);
      await game.refresh();
      onSeated?.();
    });
  const bots = [["", t("swap_in_bot")], ...table.bots.map(({ name }) => [name, name])];
  return h(
    "li.row",
    null,
    h(
      "span.grow.row",
      null,
      penFor(view).seat(seat),
      own && h("span.tag.good", null, t("you")),
      open && h("span.tag.bad", null, t("open")),
      bot && h("span.tag.bot", null, icon("bot"), h("bdi", null, bot)),
    ),
    open &&
      button(`sit-${seat}`, sitHere, t("sit_here"), { class: game.seat === null && "primary" }),
    mayAssign &&
      !bot &&
      select(bots, "", (name) => name && assign(table, seat, name), {
        "data-key": `bot-${seat}`,
        "aria-label": t("swap_in_bot"),
      }),
    mayAssign &&
      (own ? Boolean(bot) : !open) &&
      button(`free-${seat}`, () => assign(table, seat, null), t(own ? "take_back" : "open_seat")),
  );
}
