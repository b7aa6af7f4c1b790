/** The roles' commands, the simpler event cards and the Mutation's question. */

import { h } from "../../lib/dom.js";
import { OUTLINES, shape } from "../../lib/icons.js";
import { helpOn, nameOf, t } from "../../lib/words.js";
import { cities } from "../../map/board.js";
import { button } from "../buttons.js";
import { cubeChips } from "../cards.js";
import { DECISIONS } from "../decisions.js";
import { finalNote } from "../finality.js";
import { CARD_COLORS, COMMANDS, SLOTS } from "../refinements.js";
import { LIKELIEST } from "../refusals.js";

/** @import { View } from "../../types.js" */

const VIAL = "M8 3h8M9.5 3v15a2.5 2.5 0 0 0 5 0V3M9.5 12h5";

Object.assign(OUTLINES, {
  retrieve_card: OUTLINES.store_event,
  acquire_card: OUTLINES.share,
  take_sample: VIAL,
  return_sample: VIAL,
});

for (const name of ["1", "2", "threatens", "spreads", "intensifies"]) {
  CARD_COLORS[`mutation_${name}`] = "purple";
}

COMMANDS.return_sample = { confirm: true };
COMMANDS.reexamined_research = { fields: ["card"] };
COMMANDS.resolve_mutation = { placed: true };

LIKELIEST.new_assignment = (_, { you, unused_roles }) => ({
  seat: you ?? 0,
  role: unused_roles[0],
});
LIKELIEST.reexamined_research = ({ city }, { you }) => ({ seat: you ?? 0, card: city });
LIKELIEST.special_orders = (_, { active }) => ({ pawn: active ? 0 : 1 });
LIKELIEST.rapid_vaccine_deployment = ({ city }) => ({ cities: [city] });
LIKELIEST.remote_treatment = ({ city }) => ({ cubes: [{ city, color: cities[city].color }] });

DECISIONS.mutation_order = (table) => ({
  title: t("mutation_order"),
  note: finalNote(),
  controls: table.view.mutations_pending.map((card) => {
    const words = h("span", null, nameOf(card), h("small", null, helpOn(card)));
    const resolve = () => table.pick({ type: "resolve_mutation", card });
    return button(card, resolve, [shape("purple"), words], { class: "mutation" });
  }),
});

SLOTS.member.push(({ view }, seat) => seat !== view.you && samples(view, seat));
SLOTS.dock.push(({ view }) => view.you !== null && samples(view, view.you));

/** @param {View} view @param {number} seat */
function samples(view, seat) {
  const chips = cubeChips(view.seats[seat].samples);
  const label = h("small", null, t("samples"));
  return chips.length > 0 && h("div.chips.samples", { "data-key": "samples" }, label, chips);
}
