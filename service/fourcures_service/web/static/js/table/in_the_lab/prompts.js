/** What the dock says about In the Lab's moves. */

import { helpOn, t, template } from "../../lib/words.js";
import { button } from "../buttons.js";
import { costTag, finalNote, whyFinal } from "../finality.js";
import { valueName } from "../naming.js";
import { cubeRow } from "./pieces.js";
import { consequences } from "./preview.js";

/** @import { Command, View } from "../../types.js" */
/** @import { Table } from "../table.js" */

/** A move can be confirmed once its dry run has said what it does.
 * @param {Table} table @param {Command} command */
export function previewed(table, command) {
  const verdict = table.dryRuns.known(command);
  const note = [
    consequences(table),
    [helpOn(command.type), " "],
    [costTag(table, command), " "],
    finalNote(whyFinal(table, verdict)),
  ];
  return { note, ready: !!verdict };
}

/** Where a sequence card goes, or which line closes. @param {Table} table */
export function chooseLine(table) {
  const { view, legal } = table;
  const answers = legal.filter(({ type }) => type === "place_sequence" || type === "close_line");
  return {
    title: template("phases", `${view.phase}`),
    note: t(`how.${view.phase}`),
    controls: answers.map(({ type, line = null }) =>
      button(
        `answer-${line}`,
        () => table.pick({ type, line }),
        valueName(view, type, "line", line),
      ),
    ),
  };
}

/** @param {View} view @param {Command} command */
export const lineDetails = (view, { type, line }) => [valueName(view, type, "line", line ?? null)];

/** @param {View} view @param {Command} command */
export function routeDetails(view, { type, dish, into, color, line }) {
  /** @param {string} field @param {unknown} value */
  const name = (field, value) => valueName(view, type, field, value);
  const goal = line === undefined ? name("into", into) : name("line", line);
  return [["· ", name("dish", dish), " → ", goal], color && name("color", color)];
}

/** Beside a dish's name, what it holds. @param {View} view @param {string} field @param {any} value */
export function dishContents({ lab }, field, value) {
  return field === "dish" && value && lab && cubeRow(lab.dishes[value]);
}
