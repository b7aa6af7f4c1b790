/** Sends what a form asks for, and keeps a refusal in sight until the next try. */

import { Problem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { field, rememberedInput } from "../../lib/forms.js";
import { reasons } from "../../lib/problems.js";
import { t } from "../../lib/words.js";

export class Sender {
  busy = false;
  /** @type {Problem | undefined} */
  problem;
  #needsKey = false;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** @param {() => Promise<unknown>} work */
  async send(work) {
    [this.busy, this.problem] = [true, undefined];
    this.redraw();
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.problem = error;
      this.#needsKey ||= ["operator_key_required", "wrong_key"].includes(error.code);
    } finally {
      this.busy = false;
      this.redraw();
    }
  }

  /** A form's `onsubmit`. @param {() => Promise<unknown>} work */
  submit(work) {
    return (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      return this.send(work);
    };
  }

  /** Why it was refused, and a field for the operator's key once that is asked for.
   * @param {string} [heading] */
  refusal(heading) {
    const lines = this.problem && reasons(this.problem).map((text) => h("p", null, text));
    const key = rememberedInput("operator_key", { type: "password" });
    return [
      lines && h("div.refusal", { role: "alert" }, heading && h("b", null, heading), lines),
      this.#needsKey && h("div", { "data-key": "key" }, field(t("operator_key"), key)),
    ];
  }
}
