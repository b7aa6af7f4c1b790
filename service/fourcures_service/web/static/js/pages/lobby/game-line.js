/** A game in a list. */

import { h } from "../../lib/dom.js";
import { gamePage } from "../../lib/games.js";
import { comma, t } from "../../lib/words.js";
import { contentNames } from "../forms/contents.js";
import { line } from "../frame.js";

/** @param {import("../../types.js").View} game */
export function gameLine({ id, seats, status, turn, options }) {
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
    { class: tone },
    open ? t("open_seats", { count: open }) : t(`status.${status}`),
  );
  return line(gamePage(id), names.join(comma()) || t("new_game"), detail.join(" · "), tag);
}
