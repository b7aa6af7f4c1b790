/** Line icons on a grid of 24, and the diseases' shapes. */

import { svg } from "./dom.js";
import { outlines } from "./outlines.js";

const PLANE =
  "M21 4c-1-1-2.5-.5-3.5.5L14.5 7.5 5 5.5 3.5 7l8 4-4 4.5L4.5 15 3 16.5l3.5 1.5L8 21.5 9.5 20 9 17l4.5-4 4 8 1.5-1.5-2-9.5 3-3c1-1 2-2 1-3z";

/** @type {Record<string, string>} */
export const OUTLINES = {
  drive: "M3 17v-5l2.5-6h13l2.5 6v5zM3 12h18M6 17v2M18 17v2M7 14.5h.5M16.5 14.5h.5",
  direct_flight: PLANE,
  charter_flight: PLANE,
  operations_flight: PLANE,
  shuttle_flight: "M4 8h15l-4-4M20 16H5l4 4",
  dispatch: "M3 12h11l-4-4M14 12l-4 4M19 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  build_station: "M4 20V10l8-6 8 6v10zM12 11v6M9 14h6",
  treat: "M9 4h6v5h5v6h-5v5H9v-5H4V9h5z",
  share: "M4 5h8v12H4zM15 8h5v12h-8M16 14h1",
  cure: "M9 3h6M10 3v6l-5.5 10a1.4 1.4 0 0 0 1.2 2h12.6a1.4 1.4 0 0 0 1.2-2L14 9V3M7 15h10",
  store_event: "M4 5h16v4H4zM5 9v10h14V9M10 13h4",
  event: "M12 3l2.4 6.6L21 12l-6.6 2.4L12 21l-2.4-6.6L3 12l6.6-2.4z",
  end_actions: "M5 5l9 7-9 7zM19 5v14",
  discard: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  outbreak:
    "M12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6M12 2v4M12 18v4M2 12h4M18 12h4M5 5l2.7 2.7M16.3 16.3 19 19M19 5l-2.7 2.7M7.7 16.3 5 19",
  shield: "M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6z",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  undo: "M9 14 4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6.5a6 6 0 0 1 12 0c0 3.5-3 4.5-3 6.5z",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  check: "M5 12.5l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  down: "M5 9l7 7 7-7",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  odds: "M19 5 5 19M7 4.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M17 14.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  link: "M10 14a4.5 4.5 0 0 0 6.4 0l3-3A4.5 4.5 0 0 0 13 4.6l-1 1M14 10a4.5 4.5 0 0 0-6.4 0l-3 3A4.5 4.5 0 0 0 11 19.4l1-1",
  settings:
    "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  fork: "M6 4v16M6 14c0-5 12-2 12-9M15 7l3-3 3 3",
  bot: "M5 9h14v10H5zM12 9V5h-2M9.5 13v2M14.5 13v2M2 14h3M19 14h3",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20c1-3.5 4-5 7.5-5s6.5 1.5 7.5 5",
  send: "M4 12 20 4l-5 16-3.5-6.5zM11.5 13.5 20 4",
  eye: "M2 12c3-5 6-7 10-7s7 2 10 7c-3 5-6 7-10 7s-7-2-10-7zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.3 9.6a2.7 2.7 0 1 1 4 2.3c-.9.5-1.3 1-1.3 1.9M12 17v.2",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2",
};

/** @param {string} color */
export const shapeOf = (color) => outlines.shapes[color] ?? outlines.shapes.blue;

/** @param {string} name an icon's, or a command's type */
export const icon = (name) => drawing("icon", "0 0 24 24", OUTLINES[name] ?? OUTLINES.event);

/** @param {string} color */
export const shape = (color) => drawing(`shape.${color}`, "-12 -12 24 24", shapeOf(color));

/** @param {string} classes @param {string} viewBox @param {string} d */
function drawing(classes, viewBox, d) {
  return svg(`svg.${classes}`, { viewBox, "aria-hidden": true }, svg("path", { d }));
}
