/** Playing again: one click by each brings everybody to the new table. */

import { goTo } from "../lib/aim.js";
import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { gamePage } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { keepKeys, keysOf, knownGames } from "../lib/memory.js";
import { attempt } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { button } from "./buttons.js";

/** @import { Connection } from "./connection.js" */

/** @param {Connection} game */
const offerIn = ({ events }) => events.findLast(({ type }) => type === "rematch_made");

/** @param {Connection} game */
const isMember = (game) => !!game.anyToken && game.isHosted && !("lesson" in keysOf(game.id));

/** The event of a rematch that this browser has yet to come to. @param {Connection} game */
export function openOffer(game) {
  const offer = game.latest.status !== "playing" && offerIn(game);
  return offer && isMember(game) && !(offer.game in knownGames()) ? offer : undefined;
}

/** @param {Connection} game */
export function rematchControl(game) {
  const offer = offerIn(game);
  if (!isMember(game)) {
    const link = offer && { href: gamePage(offer.game), "data-key": "rematch" };
    return link && h("a.button.primary", link, icon("play"), t("rematch.watch"));
  }
  const label = [icon("play"), t(offer ? "rematch.join" : "rematch")];
  return button("rematch", () => attempt(() => join(game)), label, { class: "primary" });
}

/** With the host's token, and each seat's of this browser. @param {Connection} game */
async function join(game) {
  let next = "";
  for (const seat of [...game.seats, ...(game.hostToken ? [null] : [])]) {
    const old = seat === null ? game.hostToken : game.token(seat);
    const { id, token } = await request("POST", `${game.path}/rematch`, { token: old });
    keepKeys(
      id,
      seat === null ? { host: token } : { seats: { ...keysOf(id).seats, [seat]: token } },
    );
    next = id;
  }
  await goTo(gamePage(next));
}
