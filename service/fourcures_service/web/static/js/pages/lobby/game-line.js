/** A game in a list. */

import { h } from "../../lib/dom.js";
import { gamePage, winningSide } from "../../lib/games.js";
import { comma, t } from "../../lib/words.js";
import { contentNames } from "../forms/contents.js";
import { line } from "../frame.js";

/** @import { Seat, View } from "../../types.js" */

/** @param {Seat[]} seats */
const namesOf = (seats) =>
  seats
    .filter((seat) => !seat.open)
    .map(({ name, bot }) => name ?? bot ?? t("guest"))
    .join(comma());

/** @param {View} game */
export const company = (game) => namesOf(game.seats);

/** @param {View} game @param {string} [call] what it wants of the reader */
export function gameLine(game, call) {
  const { id, seats, status, turn, options } = game;
  const side = winningSide(game);
  const open = seats.filter((seat) => seat.open).length;
  // The lobby's summaries do not say.
  const awaited = !call && namesOf(game.waiting_for?.map((seat) => seats[seat]) ?? []);
  const detail = [
    awaited && t("waiting_for", { teammates: awaited }),
    t(`level.${options.epidemics}`),
    ...contentNames(options),
    turn > 0 && t("turn", { turn }),
  ].filter(Boolean);
  const tone = open || status === "won" ? "good" : status === "lost" && "bad";
  const state = open
    ? t("open_seats", { count: open })
    : t(side ? `winner.${side}` : `status.${status}`);
  const tag = h("span.tag", { class: call ? "calling" : !side && tone }, call ?? state);
  return line(gamePage(id), company(game) || t("new_game"), detail.join(" · "), tag);
}
