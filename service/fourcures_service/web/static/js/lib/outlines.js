/** The pieces as the service's picture draws them too. They arrive with the board. */

export const outlines = {
  /** By color: centered on the origin, about 20 across. @type {Record<string, string>} */
  shapes: {},
  station: "",
  /** Stands on the origin, 24 tall. */
  pawn: "",
  /** By the role's place in the catalogue. @type {string[]} */
  pawn_colors: [],
};
