/** What In the Lab adds to the table. */

import { OUTLINES } from "../../lib/icons.js";
import { EFFECTS } from "../advance.js";
import { DECISIONS } from "../decisions.js";
import { DWELL } from "../pacing.js";
import { FREE_MOVES } from "../picking.js";
import { COMMANDS, SLOTS } from "../refinements.js";
import { cdcActs, cdcDiscards, cdcHand, cdcInTeam } from "./cdc.js";
import { LAB_DWELL, LAB_EFFECTS } from "./effects.js";
import { freeLabAction } from "./guidance.js";
import { drawnCard } from "./lines.js";
import { besideTheLab, labAction, labOpener, LabPanel } from "./panel.js";
import { chooseLine, dishContents, lineDetails, previewed, routeDetails } from "./prompts.js";
import { treatingHere, treatingNextDoor } from "./treating.js";

const checked = { confirm: true, confirming: previewed };
const inLab = { ...checked, placed: true };

Object.assign(COMMANDS, {
  treat: { afterAnswer: dishContents },
  characterize: { ...inLab, fields: ["line", "color", "card"] },
  process: { ...inLab, fields: ["dish", "into", "color", "line"], details: routeDetails },
  test_cure: { ...inLab, fields: ["line", "card", "city"] },
  sequence: inLab,
  place_sequence: { ...inLab, details: lineDetails },
  close_line: inLab,
  move_teammate: checked,
  send_card: checked,
  remove_cube: { ...checked, fields: ["city", "card"] },
  reassign: { confirm: true },
  exchange: { ...checked, fields: ["give", "take"] },
  reexamined_research: {
    ...COMMANDS.reexamined_research,
    fields: ["cdc", ...(COMMANDS.reexamined_research?.fields ?? [])],
  },
});

const { actions, discard } = DECISIONS;
DECISIONS.discard = (table, seat) => (table.view.cdc_decides ? cdcDiscards : discard)(table, seat);
DECISIONS.actions = besideTheLab(actions);
DECISIONS.cdc = besideTheLab(cdcActs);
DECISIONS.sequence = DECISIONS.close_line = chooseLine;

Object.assign(EFFECTS, LAB_EFFECTS);
Object.assign(DWELL, LAB_DWELL);
FREE_MOVES.push("fly");

SLOTS.layers.push(labOpener, (table) => new LabPanel(table));
SLOTS.buttons.push(treatingNextDoor, labAction);
SLOTS.city.push(treatingHere);
SLOTS.dock.push(drawnCard, cdcHand);
SLOTS.member.push(freeLabAction, cdcInTeam);

Object.assign(OUTLINES, {
  lab: "M3 13a9 6 0 1 0 18 0 9 6 0 1 0-18 0M3 13v-3a9 6 0 0 1 18 0v3M9 13h.5M14 11.5h.5M13 15.5h.5",
  fly: OUTLINES.direct_flight,
  move_teammate: OUTLINES.dispatch,
  send_card: OUTLINES.send,
  remove_cube: "M5 5h14v14H5zM9 12h6",
  reassign: OUTLINES.person,
  exchange: OUTLINES.shuttle_flight,
  skip: OUTLINES.end_actions,
});
