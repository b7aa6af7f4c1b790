/** The settings: this browser's, the seat's, and leaving the game. */

import { notificationSwitch } from "../lib/attention.js";
import { h } from "../lib/dom.js";
import { credits, field, languageSelect, select } from "../lib/forms.js";
import { PACES, isOver } from "../lib/games.js";
import { recall, remember } from "../lib/memory.js";
import { phrases, t } from "../lib/words.js";
import { button } from "./buttons.js";
import { finalNote } from "./finality.js";
import { commandName } from "./naming.js";
import { mayTalk, utter } from "./talk/voice.js";
import { tipsAreOn, turnTips } from "./teaching/tips.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table @param {() => void} close */
export function settings(table, close) {
  const { game } = table;
  const view = game.latest;
  const seat = view.you === null || isOver(view) ? null : view.seats[view.you];
  /** @param {"windows" | "consent"} name @param {string[]} values */
  const preference = (name, values) => {
    /** @param {string} value */
    const set = (value) =>
      table.act(() => game.change("PUT", `/seats/${view.you}/preferences`, { [name]: value }));
    return (
      seat && field(t(name), select(phrases(name, values), seat.preferences[name], set, { name }))
    );
  };
  const abandon = () => {
    if (!confirm(t("abandon_sure"))) return;
    close();
    void table.act(() => game.change("POST", "/abandon"));
  };
  const showHand = () => utter(table, { type: "show_hand" });
  const setPace = (/** @type {string} */ pace) => {
    remember("pace", pace);
    void game.clock.set();
  };
  const setTips = (/** @type {string} */ on) => turnTips(on === "true");
  const hidesHand = seat && !seat.hand_open && mayTalk(view);
  return [
    field(t("language"), languageSelect()),
    field(
      t("pace"),
      select(phrases("pace", Object.keys(PACES)), recall("pace", "normal"), setPace, {
        name: "pace",
      }),
    ),
    field(
      t("tips"),
      select(phrases("tips", ["true", "false"]), `${tipsAreOn()}`, setTips, { name: "tips" }),
    ),
    notificationSwitch(table.redraw),
    preference("windows", ["key", "always", "never"]),
    preference("consent", ["ask", "auto"]),
    h(
      "div.row",
      null,
      hidesHand &&
        button("show_hand", showHand, [commandName("show_hand"), finalNote(t("final_mark"))]),
      game.anyToken &&
        !isOver(view) &&
        button("abandon", abandon, t("abandon"), { class: "danger" }),
    ),
    h("small", null, t("keys")),
    credits(),
  ];
}
