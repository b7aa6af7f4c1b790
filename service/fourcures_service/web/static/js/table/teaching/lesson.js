/** The guided game at its table: what to read, and which move to make next. */

import { h } from "../../lib/dom.js";
import { keepKeys, keysOf } from "../../lib/memory.js";
import { notify } from "../../lib/notices.js";
import { rooted } from "../../lib/root.js";
import { t, template } from "../../lib/words.js";
import { button } from "../buttons.js";
import { history } from "../history.js";
import { coach, taught } from "./rules.js";
import { noteSeen } from "./tips.js";

/** @import { Command } from "../../types.js" */
/** @import { Table } from "../table.js" */
/** @import { Script } from "./script.js" */

/** @param {Command | undefined} command @param {Command | undefined} wanted */
const fits = (command, wanted) =>
  !!command &&
  !!wanted &&
  Object.entries(wanted).every(([field, value]) => Reflect.get(command, field) === value);

export class Lesson {
  /** @param {Table} table @param {Script} script */
  constructor(table, script) {
    this.table = table;
    this.script = script;
    this.commands = script.steps.flatMap(({ command }) => command ?? []);
    table.playback.stopsBefore = ({ type }) => type === this.step?.before;
  }

  get #made() {
    return history(this.table.game.events).moves.map(({ command }) => command);
  }

  /** It follows from the moves that stand, so Undo and a reload keep their places. There is none
   * once the game has left the script, as when a bot takes a seat. */
  get step() {
    const { game } = this.table;
    const made = this.#made;
    if (!made.every((command, index) => fits(command, this.commands[index]))) return undefined;
    if (game.latest.status === "abandoned") return undefined;
    const read = keysOf(game.id).lesson ?? 0;
    let moves = 0;
    return this.script.steps.find(({ command }, index) =>
      command ? moves++ === made.length : moves === made.length && index >= read,
    );
  }

  /** Refuses any move but the next one of the script, and says so. @param {Command[]} commands */
  objects([command, ...more]) {
    if (!this.step || (fits(command, this.commands[this.#made.length]) && !more.length))
      return false;
    notify(t("lesson.not_now"), "plain");
    return true;
  }

  content() {
    const { step, table, script } = this;
    if (!step) return null;
    const { game, playback } = table;
    const number = script.steps.indexOf(step) + 1;
    const next = () => {
      keepKeys(game.id, { lesson: number });
      table.redraw();
      void playback.run();
    };
    const ready = !step.command && (playback.halted || playback.current);
    const isLast = number === script.steps.length;
    if (isLast) noteSeen(script.teaches);
    const onward = isLast
      ? h("a.button.primary", { href: rooted("/"), "data-key": "onward" }, t("lesson.play"))
      : button("next", next, t("lesson.next"), { class: "primary" });
    const texts = step.say.map((key) => template("table", key) ?? template("text_rules", key));
    return coach(`lesson-${number}`, taught(texts.join(" ")), [
      h("small", null, `${number}/${script.steps.length}`),
      ready && onward,
    ]);
  }

  /** After the table is drawn. */
  point() {
    const selector = this.step?.point;
    const marked = document.querySelectorAll(`[data-pointed]${selector ? `, ${selector}` : ""}`);
    for (const element of marked) {
      element.toggleAttribute("data-pointed", !!selector && element.matches(selector));
    }
  }
}
