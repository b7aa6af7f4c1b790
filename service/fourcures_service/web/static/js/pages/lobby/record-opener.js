/** Opens a game's record from a file, or says what is wrong with the file. */

import { goTo } from "../../lib/aim.js";
import { Problem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { gamePage, host } from "../../lib/games.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/words.js";
import { Sender } from "../forms/sender.js";

/** @import { FieldEvent } from "../../lib/forms.js" */

/** The service takes much less, but a file's indents and encoding do not reach it. */
const MOST_BYTES = 16_000_000;

export class RecordOpener {
  #name = "";

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.sender = new Sender(redraw);
  }

  content() {
    const onchange = (/** @type {FieldEvent} */ { target }) => {
      const [file] = target.files ?? [];
      target.value = "";
      if (file) void this.sender.send(() => this.#open(file));
    };
    const chooser = h("input.unseen", { type: "file", accept: ".json,application/json", onchange });
    return [
      h("label.button.upload", { "data-key": "upload" }, icon("upload"), t("upload"), chooser),
      this.sender.refusal(t("cannot_open", { name: this.#name })),
    ];
  }

  /** @param {File} file */
  async #open(file) {
    this.#name = file.name;
    if (file.size > MOST_BYTES) throw fault("too_large");
    const game = await host("/v1/records", recordIn(await textOf(file))).catch((error) => {
      throw error.status === 413 ? fault("too_large") : error;
    });
    await goTo(gamePage(game.id));
  }
}

/** @param {string} code @param {object} [params] */
const fault = (code, params) => new Problem(422, { params: { causes: [{ code, params }] } });

/** Also as Windows saves it. @param {File} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const little = bytes[0] === 0xff || bytes[1] === 0;
  const big = bytes[0] === 0xfe || bytes[0] === 0;
  return new TextDecoder(little ? "utf-16le" : big ? "utf-16be" : "utf-8").decode(bytes);
}

/** @param {string} text */
function recordIn(text) {
  if (!text.trim()) throw fault("empty");
  if (!/"(moves|options)"/.test(text)) throw fault("no_record");
  try {
    return JSON.parse(text);
  } catch (error) {
    if (/^\{.*}\r?\n\{/.test(text)) throw fault("several_records");
    // Not every browser says where, and not for every fault.
    const [, line, column] = `${error}`.match(/line (\d+) column (\d+)/) ?? [];
    throw line ? fault("syntax_at", { line, column }) : fault("syntax");
  }
}
