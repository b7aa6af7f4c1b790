/** Why a control is grey: the engine's refusal of the likeliest command behind it. */

import { colors } from "../lib/catalogue.js";
import { notify } from "../lib/notices.js";
import { explanation } from "../lib/problems.js";
import { helpOn, t, template } from "../lib/words.js";
import { cities, isCity } from "../map/board.js";
import { justDeclined } from "./history.js";
import { seatName } from "./naming.js";

/** @import { Props } from "../lib/dom.js" */
/** @import { Command, Seat, View } from "../types.js" */
/** @import { Table } from "./table.js" */

/**
 * By control; one that is not here stands for the command of its name, with no fields.
 * @type {Record<string, (own: Seat, view: View, declined?: Command) => Partial<Command>>}
 */
export const LIKELIEST = {
  treat: ({ city }) => ({ color: cities[city].color }),
  share(own, { seats }, declined) {
    if (declined?.type.endsWith("_card")) return declined;
    const others = seats.filter((seat) => seat !== own);
    const seat = seats.indexOf(others.find(({ city }) => city === own.city) ?? others[0]);
    return { type: own.hand?.includes(own.city) ? "give_card" : "take_card", card: own.city, seat };
  },
  cure({ hand }, { diseases }) {
    const cures = colors()
      .filter((color) => diseases[color] === "active")
      .map((color) => ({ color, cards: (hand ?? []).filter((c) => cities[c]?.color === color) }));
    return cures.sort((a, b) => b.cards.length - a.cards.length)[0];
  },
  airlift: ({ city }, { you }) => ({ pawn: you ?? 0, to: cities[city].links[0] }),
  government_grant: (_, { stations }) => ({
    city: Object.keys(cities).find((city) => !stations.includes(city)),
  }),
  resilient_population: ({ city }, view) => ({ city: view.infection_discard.find(isCity) ?? city }),
};

/** A refusal's sentence. The catalog's `why.CODE` suits a control that was never given fields.
 * @param {View} view @param {import("../lib/problems.js").Refusal} refusal */
export function reason(view, refusal) {
  const own = template("table", `why.${refusal.code}`);
  const when = refusal.code === "not_in_this_step" && helpOn(refusal.params?.card);
  const said = own ?? explanation(refusal, (seat) => seatName(view, seat));
  return when ? t("labelled", { label: said, text: when }) : said;
}

/** @param {Table} table @param {Command} command */
export async function whyRefused({ dryRuns, game }, command) {
  if (game.seat === null) return "";
  const { problem } = await dryRuns.ask(command);
  return reason(game.latest, problem ?? { code: "catching_up" });
}

/** @param {Table} table @param {string} control a command's type, or `share` */
export function whyNot(table, control) {
  const { latest: view, events } = table.game;
  const fields = LIKELIEST[control]?.(
    view.seats[view.you ?? 0],
    view,
    justDeclined(events)?.command,
  );
  return whyRefused(table, { type: control, ...fields });
}

/** Makes a button grey, but leaves it within reach: it says why when it is pointed at or pressed.
 * @param {() => string | Promise<string>} why @returns {Props} */
export function grey(why) {
  return {
    "aria-disabled": true,
    onclick: async () => tell(await why()),
    onpointerenter: async (/** @type {{target: HTMLElement}} */ { target }) => {
      target.title = await why();
      target.addEventListener("pointerleave", () => (target.title = ""), { once: true });
    },
  };
}

/** @param {string} why */
export const tell = (why) => why && notify(why, "plain");
