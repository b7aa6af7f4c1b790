/** A tournament's settings in words. */

import { catalogue, ofBaseGame } from "../../lib/catalogue.js";
import { comma, nameOf, t } from "../../lib/words.js";
import { contentNames } from "../forms/contents.js";

/** @import { Setting } from "./types.js" */

/** @param {Setting} setting */
export function settingName(setting) {
  const { players, epidemics, hands, roles, event_cards, talk, expansions, position } = setting;
  const usual = ofBaseGame(catalogue.event_cards).map(({ id }) => id);
  const cards = event_cards.map(nameOf).join(" & ") || "—";
  const parts = [
    t("setting.players", { count: players }),
    t("setting.epidemics", { count: epidemics }),
    t(`setting.hands.${hands}`),
    talk === "none" && t("setting.no_talk"),
    contentNames(setting).join(" & "),
    roles.map(nameOf).join(" & "),
    !expansions?.length &&
      `${event_cards}` !== `${usual.sort()}` &&
      t("setting.event_cards", { cards }),
    position,
  ];
  return parts.filter(Boolean).join(comma());
}
