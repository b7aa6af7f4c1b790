/** Signals and bots' reasons in the reader's language. */

import { comma, filled, nameOf, template } from "../../lib/words.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { GameEvent, Reason, Signal } from "../../types.js" */
/** @import { Pen } from "../narration.js" */

/** As its sender would say it. @param {Signal} signal @param {Pen} pen */
export function signalWords(signal, pen) {
  const { kind, teammate } = signal;
  const key = kind === "treat" && typeof teammate === "number" ? "treat.teammate" : kind;
  return filled(template("signals", key) ?? kind, (parameter) => {
    const value = Reflect.get(signal, parameter);
    if (parameter === "teammate") return pen.seat(value);
    return [value].flat().map((id, index) => [index ? comma() : "", pen.thing(id)]);
  });
}

/** The catalog's sentence, or the service's English for a reason that it does not hold.
 * @param {Reason | null | undefined} reason @param {string} english */
export function reasonText(reason, english) {
  if (!reason || !template("reasons", reason.key)) return english;
  const text = reasonPhrase(reason);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {any} value a reason, or one of its parameters @returns {string} */
function reasonPhrase(value) {
  if (Array.isArray(value)) return value.map(reasonPhrase).join(comma());
  if (typeof value !== "object") return nameOf(`${value}`);
  const text = template("reasons", value.key) ?? "";
  return filled(text, (parameter) => reasonPhrase(value.params[parameter])).join("");
}

/** @param {GameEvent} line a `chat_said` @param {Pen} pen @returns {Child} */
export function lineWords({ signal, message, text }, pen) {
  return signal ? signalWords(signal, pen) : reasonText(message, text);
}
