/** A game in a list. */

import { h } from "../../lib/dom.js";
import { gamePage, winningSide } from "../../lib/games.js";
import { comma, t } from "../../lib/words.js";
import { contentNames } from "../forms/contents.js";
import { line } from "../frame.js";

/** @param {import("../../types.js").View} game */
export function gameLine(game) {
  const { id, seats, status, turn, options } = game;
  const side = winningSide(game);
  const open = seats.filter((seat) => seat.open).length;
  const names = seats
    .filter((seat) => !seat.open)
    .map(({ name, bot }) => name ?? bot ?? t("guest"));
  const detail = [
    t(`level.${options.epidemics}`),
    ...contentNames(options),
    turn > 0 && t("turn", { turn }),
  ].filter(Boolean);
  const tone = open || status === "won" ? "good" : status === "lost" && "bad";
  const tag = h(
    "span.tag",
    { class: !side && tone },
    open ? t("open_seats", { count: open }) : t(side ? `winner.${side}` : `status.${status}`),
  );
  return line(gamePage(id), names.join(comma()) || t("new_game"), detail.join(" · "), tag);
}
