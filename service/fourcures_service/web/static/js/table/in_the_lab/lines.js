/** The two lines of research, each with its card and its four steps, and the sequence deck. */

import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { nameOf, t } from "../../lib/words.js";
import { sequences } from "../../map/board.js";
import { button } from "../buttons.js";
import { chip, colorChip } from "../cards.js";
import { commandName } from "../naming.js";
import { matching } from "../picking.js";
import { whyRefused } from "../refusals.js";
import { emptySpots, filledCount, sequenceCard } from "./pieces.js";
import { greyInLab, likeliestCard, withLine } from "./pointing.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Command, Pick } from "../../types.js" */
/** @import { Table } from "../table.js" */
/** @import { Lab, Line } from "./types.js" */

/** @param {Table} table @param {Lab} lab @param {Lab} after the same, unless a move is previewed */
export function research(table, lab, after) {
  const both = after.lines.map((now, number) => line(table, number, lab.lines[number], now));
  return h("div.research", { "data-key": "research" }, both);
}

/** @param {Table} table @param {number} number @param {Line | null} was @param {Line | null} now */
function line(table, number, was, now) {
  const answer = withLine(table, number);
  const name = t("lab.line", { number: number + 1 });
  const changes = JSON.stringify(was) !== JSON.stringify(now);
  const color = now?.color && colorChip(now.color, nameOf(now.color));
  return h(
    "div.lab-line",
    { "data-key": `line-${number}`, class: [!now && "closed", changes && "changing"] },
    h("h3", null, name, " ", color),
    now
      ? [
          sequenceCard(table.view, now.sequence, now.spots, was?.spots, now.color),
          steps(table, number, now),
        ]
      : h("small", null, t("lab.closed")),
    answer &&
      button(`choose-line-${number}`, () => table.pick(answer), h("span", null, t("lab.here")), {
        class: "line-choice",
        "aria-label": `${name}: ${t("lab.here")}`,
      }),
  );
}

/** @param {Table} table @param {number} number @param {Line} line */
function steps(table, number, line) {
  const { color, characterized_by, tested_by, spots } = line;
  const {
    card,
    color: tried,
    held,
  } = likeliestCard(table, color ? [color] : sequences[line.sequence].allows);
  /** @param {Command} command */
  const why = (command) => () => whyRefused(table, command);
  /** @param {Command} command */
  const whyNoCard = (command) => () => (held ? why(command)() : t("lab.no_card"));
  /** @param {Pick} pick @param {Child} label @param {Child} done @param {() => string | Promise<string>} whyNot */
  const step = (pick, label, done, whyNot) => {
    if (done) return h("li.done", null, icon("check"), h("span", null, done));
    const open = matching(table.legal, pick).length > 0;
    const props = { class: ["small", open && "usable"], ...(!open && greyInLab(table, whyNot)) };
    return h(
      "li",
      null,
      button(`${pick.type}-${number}`, () => table.pick(pick), label, props),
    );
  };
  /** @param {string} type @param {string | null} card */
  const laid = (type, card) => card && [h("span.unseen", null, commandName(type)), chip(card)];
  const count = `${filledCount(line)}/${spots.length}`;
  const [characterize, test] = ["characterize", "test_cure"].map((type) => ({
    type,
    line: number,
  }));
  const cure = { type: "cure", color: color ?? "" };
  return h(
    "ol.steps",
    null,
    step(
      characterize,
      commandName("characterize"),
      laid("characterize", characterized_by),
      whyNoCard({ ...characterize, color: tried, card }),
    ),
    step(
      { type: "process", line: number },
      [t("lab.fill"), " ", count],
      filledCount(line) === spots.length && [t("lab.fill"), " ", count],
      () => t("lab.how_to_fill"),
    ),
    step(
      test,
      commandName("test_cure"),
      laid("test_cure", tested_by),
      whyNoCard({ ...test, card }),
    ),
    step(cure, t("lab.cure"), null, () => t("lab.how_to_cure")),
  );
}

/** The sequence card that waits to be placed. @param {Table} table */
export function drawnCard({ view }) {
  const shown = view.lab?.shown;
  if (!shown) return null;
  const card = sequenceCard(view, shown, emptySpots(shown));
  return h("div.drawn", { "data-key": "drawn" }, h("b", null, t("lab.drawn")), card);
}

/** The button that draws a sequence card, or the card that was drawn. @param {Table} table @param {Lab} lab */
export function deck(table, { shown, deck_size }) {
  if (shown) return drawnCard(table);
  const draw = { type: "sequence" };
  const open = matching(table.legal, draw).length > 0;
  const label = [commandName("sequence"), h("span.tag", null, deck_size)];
  return button("sequence", () => table.pick(draw), label, {
    class: ["small sequence-deck", open && "usable"],
    ...(!open && greyInLab(table, () => whyRefused(table, draw))),
  });
}
