/** A game's links: the invitation, and one that carries a seat to another browser. */

import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { field } from "../lib/forms.js";
import { gamePage, gamePath } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { keepKeys, keysOf } from "../lib/memory.js";
import { attempt, notify } from "../lib/notices.js";
import { isLocal } from "../lib/root.js";
import { t } from "../lib/words.js";

/** @param {string} id */
export function invitation(id) {
  return [
    copyable("invitation", location.origin + gamePage(id)),
    h("small", null, t("invitation_note"), " ", isLocal() && t("invitation_local")),
  ];
}

/** The token is in the fragment, which a browser sends to nobody. @param {string} id @param {string} token */
export function seatLink(id, token) {
  const link = `${location.origin}${gamePage(id)}#${new URLSearchParams({ seat: token })}`;
  return [copyable("seat_link", link), h("small", null, t("seat_link_note"))];
}

export const carriedToken = () => new URLSearchParams(location.hash.slice(1)).get("seat");

/** Keeps the seat that the address carries, and takes it out of the address. @param {string} id */
export async function takeCarriedSeat(id) {
  const token = carriedToken();
  if (!token) return;
  window.history.replaceState(null, "", location.pathname + location.search);
  await attempt(async () => {
    const { you } = await request("GET", gamePath(id), { token: encodeURI(token) });
    if (you !== null) keepKeys(id, { seats: { ...keysOf(id).seats, [you]: token } });
  });
}

/** @param {string} name @param {string} link */
function copyable(name, link) {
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
  return h(
    "div.row.invitation",
    null,
    field(t(name), h("input", { readonly: true, value: link, name })),
    h("button", { onclick: copy }, icon("link"), t("copy")),
  );
}
