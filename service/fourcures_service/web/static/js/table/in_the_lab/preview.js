/** What a move in the lab would do, from a dry run of it. */

import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/words.js";
import { advanced } from "../advance.js";
import { phrase } from "../naming.js";
import { cubeRow, cubesOn, surplus } from "./pieces.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { View } from "../../types.js" */
/** @import { Table } from "../table.js" */

export const LAB_ACTIONS = ["characterize", "process", "test_cure", "sequence"];
export const LAB_MOVES = [...LAB_ACTIONS, "place_sequence", "close_line"];

/** The move in the lab that only waits to be confirmed. @param {Table} table */
export function chosenMove({ candidates }) {
  return candidates.length === 1 && LAB_MOVES.includes(candidates[0].type) ? candidates[0] : null;
}

/** The view after that move, once the service has answered. @param {Table} table */
export function outcome(table) {
  const move = chosenMove(table);
  const verdict = move && table.dryRuns.known(move);
  if (!verdict?.events) return null;
  const events = verdict.events.concat(verdict.foreseen ?? []);
  const loses = events.some(({ type }) => type === "game_lost");
  return { after: /** @type {View} */ (events.reduce(advanced, table.view)), loses };
}

/** In words and cubes, what the picture shows and what leaves it. @param {Table} table @returns {Child} */
export function consequences(table) {
  const { view } = table;
  const result = outcome(table);
  if (!result) return null;
  const { after, loses } = result;
  const [was, now] = [view.lab?.lines ?? [], after.lab?.lines ?? []];
  /** @param {string} key @param {Child} what */
  const part = (key, what) => what && h("span.consequence", null, t(key), " ", what);
  const cards = after.player_discard.slice(view.player_discard.length);
  const gains = now.map((line, n) => cubeRow(surplus(cubesOn(line), cubesOn(was[n]))));
  const { into } = chosenMove(table) ?? {};
  const arrivals = after.lab?.dishes[`${into}`];
  const arriving = arrivals && cubeRow(surplus(arrivals, view.lab?.dishes[`${into}`] ?? {}));
  const warnings = [
    loses && t("lab.loses"),
    into === "sequence" && !gains.some(Boolean) && t("lab.nothing_fits"),
    ...was.map((line, n) => line && !now[n] && t("lab.closes", { number: n + 1 })),
  ];
  return [
    warnings.map((text) => text && h("b.lab-warning", { role: "alert" }, icon("outbreak"), text)),
    part("lab.arriving", arriving || gains.find(Boolean)),
    part("lab.returned", cubeRow(surplus(after.supply, view.supply))),
    part("lab.taken", cubeRow(surplus(view.supply, after.supply))),
    cards.length > 0 && h("span.consequence", null, phrase(view, "lab.discarded", { cards })),
  ];
}
