/** The question before something that cannot be undone. */

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";

/**
 * @param {string} name the question is the phrase `NAME.sure`, and its answer `NAME`
 * @param {() => unknown} onYes @param {() => unknown} onNo @param {string | false} [warning]
 */
export function sure(name, onYes, onNo, warning) {
  return h(
    "div.row.sure",
    { "data-key": "sure", role: "alert" },
    h("span", null, t(`${name}.sure`), " ", warning && h("b", null, warning)),
    h("button", { "data-key": "no", onclick: onNo }, t("sure.no")),
    h("button.danger", { "data-key": "yes", onclick: onYes }, t(name)),
  );
}
