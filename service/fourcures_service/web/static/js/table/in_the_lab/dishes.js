/** The five dishes, each a button that starts or ends a route. */

import { h } from "../../lib/dom.js";
import { nameOf, t } from "../../lib/words.js";
import { button } from "../buttons.js";
import { matching } from "../picking.js";
import { whyRefused } from "../refusals.js";
import { cubeRow, surplus } from "./pieces.js";
import { greyInLab, withDish } from "./pointing.js";
import { ROUTES } from "./routes.js";

/** @import { Table } from "../table.js" */
/** @import { Lab } from "./types.js" */

/** @param {Table} table @param {Lab} lab @param {Lab} after the same, unless a move is previewed */
export function dishes(table, lab, after) {
  const all = Object.keys(ROUTES).map((id) => dish(table, id, lab.dishes[id], after.dishes[id]));
  return h("div.dishes", { "data-key": "dishes" }, all);
}

/** @param {Table} table @param {string} id @param {Lab["dishes"][""]} was @param {Lab["dishes"][""]} now */
function dish(table, id, was, now) {
  const { pick } = table.choice;
  const answer = withDish(table, id);
  const start = { type: "process", dish: id };
  const usable = matching(table.legal, start).length > 0;
  const chosen = pick?.type === "process" && table.candidates.every((c) => c.dish === id);
  const leaving = surplus(was, now);
  const plate = [
    cubeRow(surplus(was, leaving)),
    cubeRow(leaving, "leaving"),
    cubeRow(surplus(now, was), "arriving"),
  ];
  const content = [
    h("span.title", null, nameOf(id)),
    h("span.plate", null, plate.some(Boolean) ? plate : h("span.unseen", null, t("lab.empty"))),
    h("small", null, t(`lab.about.${id.startsWith("sample") ? "sample" : id}`)),
  ];
  const press = () => (chosen && !answer ? table.cancel() : table.pick(answer || start));
  const why = () => whyRefused(table, { ...start, into: ROUTES[id].at(-1) });
  return button(id, press, content, {
    class: ["dish", id, answer && "wanted", usable && !pick && "usable"],
    "aria-pressed": chosen,
    ...(!answer && !usable && greyInLab(table, why)),
  });
}
