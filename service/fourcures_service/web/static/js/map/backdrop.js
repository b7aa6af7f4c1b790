/** The map as a picture, behind the front page. */

import { svg } from "../lib/dom.js";
import { shapeOf } from "../lib/icons.js";
import { cities } from "./board.js";
import { frame, scenery } from "./world.js";

export function backdrop() {
  const { x, y, width, height } = frame();
  const spots = Object.values(cities).map(({ x, y, color }) =>
    svg(`path.dot.${color}`, { d: shapeOf(color), transform: `translate(${x} ${y}) scale(.7)` }),
  );
  const fit = { viewBox: `${x} ${y} ${width} ${height}`, preserveAspectRatio: "xMidYMid slice" };
  return svg("svg.backdrop", { ...fit, "aria-hidden": true }, scenery(), spots);
}
