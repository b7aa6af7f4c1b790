/** The solo game's CDC: its hand, its step and its place in the team. */

import { h } from "../../lib/dom.js";
import { t, template } from "../../lib/words.js";
import { actionsHere, eventButtons, greyButton, otherButtons } from "../buttons.js";
import { bySuit, chip, largeCard } from "../cards.js";
import { phrase } from "../naming.js";
import { matching } from "../picking.js";
import { LIKELIEST, whyRefused } from "../refusals.js";

/** @import { Table } from "../table.js" */

/** It stands out while a decision is made with it. @param {Table} table */
export function cdcHand(table) {
  const { cdc, cdc_decides } = table.view;
  if (!cdc) return null;
  return h(
    "div.hand.cdc-hand",
    {
      "data-key": "cdc",
      role: "group",
      "aria-label": t("cdc.hand"),
      class: cdc_decides && "acting",
    },
    h("b", { title: t("cdc.about") }, t("cdc")),
    bySuit(cdc.hand).map((card) => largeCard(table, card, false)),
    !cdc.hand.length && h("p.muted", null, t("no_cards")),
  );
}

/** @param {Table} table */
export function cdcInTeam({ view, playback }) {
  if (!view.cdc) return null;
  const { hand, retired_roles: roles } = view.cdc;
  return h(
    "div.cdc-member",
    null,
    h("h3", null, t("cdc")),
    h(
      "small",
      null,
      t("cdc.about"),
      roles.length > 0 && [" ", phrase(view, "cdc.retired", { roles })],
    ),
    playback.ended && h("div.chips", null, bySuit(hand).map(chip)),
  );
}

/** What it cannot do now is shown in grey, so that it can be found. @param {Table} table */
export function cdcActs(table) {
  const { view, legal } = table;
  const [seat] = view.seats;
  const cure = LIKELIEST.cure({ ...seat, hand: view.cdc?.hand ?? [] }, view);
  /** @type {Record<string, () => string | Promise<string>>} */
  const reasons = {
    exchange: () => t("cdc.no_exchange"),
    reassign: () => whyRefused(table, { type: "reassign", role: seat.role }),
    ...(!view.lab && { cure: () => whyRefused(table, { type: "cure", ...cure }) }),
  };
  const unavailable = Object.entries(reasons)
    .filter(([type]) => !matching(legal, { type }).length)
    .map(([type, why]) => greyButton(table, type, why));
  return {
    title: template("phases", "cdc"),
    note: t("cdc.how"),
    controls: [actionsHere(table).cure, otherButtons(table), unavailable],
  };
}

/** @param {Table} table */
export function cdcDiscards(table) {
  return { title: t("cdc.discard"), note: t("cdc.how_to_discard"), controls: eventButtons(table) };
}
