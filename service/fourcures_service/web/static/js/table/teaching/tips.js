/**
 * A short explanation, the first time that this browser sees something happen. An event or a phase
 * has one if there is a phrase `tip.NAME`.
 */

import { isEventCard } from "../../lib/catalogue.js";
import { recall, remember } from "../../lib/memory.js";
import { contentName, t, template } from "../../lib/words.js";
import { button } from "../buttons.js";
import { isWindow } from "../picking.js";
import { isOnTeam } from "../talk/voice.js";
import { coach, rule, taught, twists } from "./rules.js";

/** @import { Table } from "../table.js" */

export const tipsAreOn = () => recall("tips", true);

/** Turned on again, they start afresh. @param {boolean} on */
export function turnTips(on) {
  remember("tips", on);
  if (on) remember("tips_seen", []);
}

/** @returns {string[]} */
const seen = () => recall("tips_seen", []);

/** @param {string[]} tips */
export const noteSeen = (tips) => remember("tips_seen", [...new Set([...seen(), ...tips])]);

export class Tips {
  /** Of the events that were shown on this visit. @type {Set<string>} */
  #happened = new Set();
  /** The one on show, and the table's `acts` when it came. */
  #shown = { tip: "", acts: 0 };

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.read = table.playback.shown;
  }

  content() {
    const { game, playback, redraw, acts } = this.table;
    if (!tipsAreOn() || playback.ended || game.isReal) return null;
    for (const { type } of game.events.slice(this.read, playback.shown)) this.#happened.add(type);
    this.read = playback.shown;
    // Whoever plays on has had the time to read it.
    if (this.#shown.tip && acts > this.#shown.acts) noteSeen([this.#shown.tip]);
    const tip = this.#due().find((tip) => !seen().includes(tip)) ?? "";
    if (tip !== this.#shown.tip) this.#shown = { tip, acts };
    if (!tip) return null;
    /** @param {string} key @param {() => void} act @param {string} look */
    const control = (key, act, look) =>
      button(key, () => (act(), redraw()), t(`tips.${key}`), { class: `small ${look}` });
    return coach(`tip-${tip}`, words(tip), [
      control("understood", () => noteSeen([tip]), ""),
      control("off", () => turnTips(false), "quiet"),
    ]);
  }

  /** The question at hand comes first, since it will not wait. */
  #due() {
    const { view, deciding, legal } = this.table;
    const { you, phase, options, seats } = view;
    if (!view.turn) return [];
    const asked = deciding && phase !== "actions" && (isWindow(legal) ? "window" : phase);
    const onTeam = you !== null && isOnTeam(view, you);
    const holdsEvent = you !== null && seats[you].hand?.some(isEventCard);
    const tips = [
      asked,
      onTeam && "goal",
      deciding && phase,
      ...twists(options),
      ...this.#happened,
      holdsEvent && "event_card",
    ];
    return tips.flatMap((tip) => (tip && words(tip) ? tip : []));
  }
}

/** @param {string} tip */
function words(tip) {
  if (tip === "goal") return rule("goal");
  const twist = template("content_help", tip);
  const brief = twist && t("labelled", { label: contentName(tip), text: twist });
  return taught(
    brief ? `${brief} ${template("table", "tip.rules")}` : template("table", `tip.${tip}`),
  );
}
