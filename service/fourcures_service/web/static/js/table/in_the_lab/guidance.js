/** The lab's one sentence of advice: the step that is next on the way to a cure. */

import { h } from "../../lib/dom.js";
import { helpOn, nameOf, t } from "../../lib/words.js";
import { filledCount } from "./pieces.js";
import { LAB_ACTIONS } from "./preview.js";

/** @import { Table } from "../table.js" */
/** @import { Lab } from "./types.js" */

/** @param {Table} table @param {Lab} lab */
export function guidance(table, lab) {
  const { legal, deciding, view } = table;
  const [step, color] = nextStep(lab, (type) => legal.some((move) => move.type === type));
  const idle = !legal.some(({ type }) => LAB_ACTIONS.includes(type));
  const away = deciding && view.phase === "actions" && idle;
  return [t(`lab.next.${step}`, { color: nameOf(`${color}`) }), away && [" ", t("lab.away")]];
}

/** Under a seat whose role has one. @param {Table} table @param {number} seat */
export function freeLabAction({ view }, seat) {
  const help = view.lab && helpOn(`${view.seats[seat].role}.lab`);
  return help && h("small", null, help);
}

/** @param {Lab} lab @param {(type: string) => boolean} isLegal @returns {[string, (string | null)?]} */
function nextStep({ lines, dishes, shown }, isLegal) {
  const open = lines.filter((line) => line !== null);
  const begun = open.filter(({ color }) => color);
  const full = begun.filter((line) => filledCount(line) === line.spots.length);
  const ready = full.find(({ tested_by }) => tested_by);
  /** @param {string[]} ids */
  const holdCubes = (...ids) => ids.some((id) => Object.keys(dishes[id]).length);
  const processed = holdCubes("centrifuge", "separator", "growth");
  if (shown) return ["place"];
  if (!open.length) return ["open"];
  if (ready) return ["cure", ready.color];
  if (full.length) return ["test", full[0].color];
  if (processed) return [begun.length ? "fill" : "characterize"];
  if (holdCubes("sample_a", "sample_b")) return ["process"];
  return [!begun.length && isLegal("characterize") ? "begin" : "sample"];
}
