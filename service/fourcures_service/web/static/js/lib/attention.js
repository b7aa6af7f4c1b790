/** Calling a reader who is looking elsewhere: by the tab's title, and if they ask, a notification. */

import { h } from "./dom.js";
import { gamePage } from "./games.js";
import { recall, remember } from "./memory.js";
import { notify } from "./notices.js";
import { rooted } from "./root.js";
import { t } from "./words.js";

/** @typedef {{id: string, title: string, body?: string}} Call a game that wants the reader */

const NAME = "Four Cures";

/** The games that were calling when last told. @type {string[] | undefined} */
let calling;

const isWanted = () => recall("notify", false) && window.Notification?.permission === "granted";

/** Those that call as a page opens are no news. @param {Call[]} calls */
export function callFor(calls) {
  document.title = calls.length ? `● ${calls[0].title} · ${NAME}` : NAME;
  const fresh = calls.filter(({ id }) => calling && !calling.includes(id));
  calling = calls.map(({ id }) => id);
  if (isWanted() && !document.hasFocus()) fresh.forEach(show);
}

/** Two tabs that tell of one game make one notification. @param {Call} call */
function show({ id, title, body }) {
  const icon = rooted("/static/icon.svg");
  const options = { body, icon, tag: id, renotify: true };
  const notification = new Notification(`${title} · ${NAME}`, options);
  notification.onclick = () => {
    notification.close();
    window.focus();
    if (location.pathname !== gamePage(id)) location.assign(gamePage(id));
  };
}

/** A sample proves that they work: some phones grant them, and then allow a page none. */
async function isPossible() {
  try {
    if ((await Notification.requestPermission()) !== "granted") return false;
    new Notification(NAME, { body: t("notify.on") });
    return true;
  } catch {
    return false;
  }
}

/** @param {() => void} redraw */
export function notificationSwitch(redraw) {
  const onchange = async (/** @type {import("./forms.js").FieldEvent} */ { target }) => {
    const wish = target.checked;
    remember("notify", wish && (await isPossible()));
    if (wish && !isWanted()) notify(t("notify.refused"), "bad");
    target.checked = isWanted();
    redraw();
  };
  const box = h("input", { type: "checkbox", name: "notify", checked: isWanted(), onchange });
  return h("label.check", null, box, h("span", null, t("notify")));
}
