/** What the Bio-Terrorist is asked, and his commands. */

import { h } from "../../lib/dom.js";
import { icon, OUTLINES } from "../../lib/icons.js";
import { helpOn, t } from "../../lib/words.js";
import { greyButton, otherButtons } from "../buttons.js";
import { DECISIONS } from "../decisions.js";
import { commandName, phrase } from "../naming.js";
import { matching } from "../picking.js";
import { COMMANDS, SLOTS } from "../refinements.js";
import { LIKELIEST } from "../refusals.js";
import { way } from "../ways.js";

/** Always shown while he is at large, so that they can be found. */
const USUAL = ["draw_card", "infect_locally", "infect_remotely", "sabotage"];
/** These are aimed at the city of the card that pays for them. */
const AT_CARD = ["infect_remotely", "escape"];

Object.assign(OUTLINES, {
  hide: "M2 9c3 4 6 6 10 6s7-2 10-6M12 15v4M6 13.5 4 17M18 13.5l2 3.5",
  wait: OUTLINES.clock,
  draw_card: OUTLINES.download,
  infect_locally: OUTLINES.outbreak,
  infect_remotely: OUTLINES.send,
  sabotage: "M4 20V10l8-6 8 6v10zM9.5 11.5l5 5M14.5 11.5l-5 5",
  escape: "M5 11h14v9H5zM8 11V7a4 4 0 0 1 7.5-2",
});

// Each spends a card, and he has no Undo.
COMMANDS.infect_remotely = COMMANDS.sabotage = COMMANDS.escape = { confirm: true };

LIKELIEST.infect_remotely = LIKELIEST.sabotage = ({ hand, city }) => ({ card: hand?.[0] ?? city });

DECISIONS.hideout = () => ({ title: t("hideout"), note: t("how.hideout") });

DECISIONS.terrorist = (table, seat) => {
  const { view, legal } = table;
  const atLarge = view.terrorist?.state !== "captured";
  const missing = USUAL.filter((type) => atLarge && !matching(legal, { type }).length);
  const count = Math.min(view.terrorist_actions_left, view.actions_left);
  const limit = count < view.actions_left && (count ? "spare_action" : "only_drives");
  const note = atLarge
    ? [t("how_to_move"), " ", limit && t(limit)]
    : t(count ? "how.captured" : "only_waits");
  return {
    title: phrase(view, "your_turn", { seat }),
    note,
    controls: [otherButtons(table), missing.map((type) => greyButton(table, type))],
  };
};

SLOTS.city.push((table, card) => {
  const ways = AT_CARD.filter((type) => matching(table.legal, { type, card }).length).map((type) =>
    way(type, () => table.pick({ type, card }), type, commandName(type), helpOn(type)),
  );
  return ways.length > 0 && h("div.ways", { "data-key": "covert" }, ways);
});

SLOTS.dock.push(
  ({ view }) =>
    view.terrorist?.seat === view.you &&
    h("small.secret", { "data-key": "secret" }, icon("hide"), " ", t("your_secrets")),
);
