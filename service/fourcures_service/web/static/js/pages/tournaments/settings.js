/** A tournament's settings in words. */

import { catalogue, ofBaseGame } from "../../lib/catalogue.js";
import { comma, nameOf, t } from "../../lib/words.js";

/** @import { Setting } from "./types.js" */

/** @param {Setting} setting */
export function settingName({ players, epidemics, hands, roles, event_cards }) {
  const usual = ofBaseGame(catalogue.event_cards).map(({ id }) => id);
  const cards = event_cards.map(nameOf).join(" & ") || "—";
  const parts = [
    t("setting.players", { count: players }),
    t("setting.epidemics", { count: epidemics }),
    t(`setting.hands.${hands}`),
    roles.map(nameOf).join(" & "),
    `${event_cards}` !== `${usual.sort()}` && t("setting.event_cards", { cards }),
  ];
  return parts.filter(Boolean).join(comma());
}
