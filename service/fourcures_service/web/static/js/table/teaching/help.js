/** The help: the goal, the turn, the map's legend, and the rules of whatever is in this game. */

import { colors } from "../../lib/catalogue.js";
import { h, svg } from "../../lib/dom.js";
import { icon, shapeOf } from "../../lib/icons.js";
import { outlines } from "../../lib/outlines.js";
import { pawn } from "../../lib/pawns.js";
import { contentName, helpOn, nameOf, t, template } from "../../lib/words.js";
import { effects } from "../in-force.js";
import { rule, taught, twists } from "./rules.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { View } from "../../types.js" */
/** @import { Table } from "../table.js" */

/** @param {string} key @param {Child[]} content */
const section = (key, ...content) =>
  h("section", { "data-key": key }, h("h3", null, t(`help.${key}`)), content);

/** @param {Child} name @param {Child} text */
const entry = (name, text) => h("div.entry", null, h("b", null, name), text);

/** @param {Table} table */
export function help(table) {
  const { view } = table;
  const { options, seats } = view;
  const about = (/** @type {string} */ id) => entry(nameOf(id), taught(helpOn(id)));
  const roles = seats.flatMap(({ role }) => role ?? []);
  const inForce = [
    withWhatTheyBuildOn(twists(options)).map((id) => entry(contentName(id), rule(id))),
    effects(table).map(({ name, meaning }) => entry(name, h("p", null, meaning))),
    options.hands === "private" ? [entry(t("option.hands"), taught(t("help.private")))] : [],
  ].flat();
  return [
    section("goal", rule("goal")),
    section("turn", rule("turn")),
    inForce.length > 0 && section("in_force", inForce),
    section("actions", taught(t("help.clicking")), rule("actions"), rule("asking")),
    section("infection", rule("infection")),
    section("legend", legend(view)),
    roles.length > 0 && section("roles", roles.map(about)),
    options.event_cards.length > 0 && section("events", options.event_cards.map(about)),
  ];
}

/** One challenge's rules may lean on another's. @param {string[]} ids */
function withWhatTheyBuildOn(ids) {
  const text = ids.map((id) => template("text_rules", id)).join("");
  const named = [...text.matchAll(/\{(\w+)}/g)].map(([, id]) => id);
  return [...new Set([...ids, ...named.filter((id) => template("challenges", id))])];
}

/** @param {View} view */
function legend({ diseases, seats, options }) {
  /** @param {Child[]} pieces */
  const sample = (...pieces) =>
    svg("svg.sample", { viewBox: "-22 -22 44 44", "aria-hidden": true }, pieces);
  /** @param {string} kind @param {string} color */
  const piece = (kind, color) => svg(`path.${kind}.${color}`, { d: shapeOf(color) });
  const inPlay = colors().filter((color) => color in diseases);
  const [color = "blue"] = inPlay;
  const symbols = {
    city: inPlay.map((color) => sample(piece("spot", color))),
    cube: inPlay.map((color) => sample(piece("cube", color))),
    full: sample(svg("g.city.full", null, svg("text.name", { y: 5 }, "Abc"))),
    station: sample(svg("path.station", { d: outlines.station }), piece("spot", color)),
    pawn: pawn(seats[0].role),
    link: sample(
      svg("path.links", { d: "M-20-6h40" }),
      svg("path.links.pacific", { d: "M-20 6h40" }),
    ),
    near: sample(svg("g.city.near", null, svg("circle.ring", { r: 16.5 })), piece("spot", color)),
    signal: options.talk !== "none" && icon("chat"),
    bar: icon("outbreak"),
    final: icon("lock"),
  };
  return Object.entries(symbols).map(
    ([key, symbol]) =>
      symbol && h("div.symbol", null, h("span", null, symbol), h("p", null, t(`legend.${key}`))),
  );
}
